package io.tidemark.server.http;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.pekko.http.javadsl.model.ContentType;
import org.apache.pekko.http.javadsl.model.HttpEntities;
import org.apache.pekko.http.javadsl.model.ResponseEntity;
import org.apache.pekko.stream.Materializer;
import org.apache.pekko.stream.OverflowStrategy;
import org.apache.pekko.stream.QueueOfferResult;
import org.apache.pekko.stream.javadsl.Source;
import org.apache.pekko.stream.javadsl.SourceQueueWithComplete;
import org.apache.pekko.util.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * A reply's body, written no faster than the caller reads. The reply begins only when the first
 * chunk is full, so that an early failure can still be a problem document. A later one cuts the
 * connection, so that a part is never taken for the whole.
 */
final class ResponseStream extends OutputStream {
  private static final int CHUNK_BYTES = 64 * 1024;
  private static final long LONGEST_STALL_MINUTES = 5;

  private final CompletableFuture<ResponseEntity> entity;
  private final ContentType type;
  private final Materializer materializer;
  private final ByteBuffer chunk = ByteBuffer.allocate(CHUNK_BYTES);
  private @Nullable SourceQueueWithComplete<ByteString> queue;

  private ResponseStream(
      CompletableFuture<ResponseEntity> entity, ContentType type, Materializer materializer) {
    this.entity = entity;
    this.type = type;
    this.materializer = materializer;
  }

  static CompletionStage<ResponseEntity> start(
      Reply.Streamed reply, ContentType type, Lanes lanes, Materializer materializer) {
    CompletableFuture<ResponseEntity> entity = new CompletableFuture<>();
    CompletableFuture<ResponseEntity> ended =
        lanes.run(
            reply.lane(),
            () -> new ResponseStream(entity, type, materializer).fill(reply.writer()));
    return entity.applyToEither(ended, first -> first);
  }

  private ResponseEntity fill(Consumer<OutputStream> writer) {
    try {
      writer.accept(this);
      if (queue == null) {
        return HttpEntities.create(type, take());
      }
      send().complete();
    } catch (IOException | RuntimeException | Error e) {
      if (queue == null) {
        throw new CompletionException(e);
      }
      queue.fail(e);
    }
    return entity.join();
  }

  @Override
  public void write(int value) throws IOException {
    if (!chunk.hasRemaining()) {
      send();
    }
    chunk.put((byte) value);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      if (!chunk.hasRemaining()) {
        send();
      }
      int part = Math.min(length - done, chunk.remaining());
      chunk.put(bytes, offset + done, part);
      done += part;
    }
  }

  private ByteString take() {
    ByteString bytes = ByteString.fromByteBuffer(chunk.flip());
    chunk.clear();
    return bytes;
  }

  @CanIgnoreReturnValue
  private SourceQueueWithComplete<ByteString> send() throws IOException {
    SourceQueueWithComplete<ByteString> open = queue;
    if (open == null) {
      var both =
          Source.<ByteString>queue(4, OverflowStrategy.backpressure()).preMaterialize(materializer);
      open = both.first();
      queue = open;
      entity.complete(HttpEntities.createChunked(type, both.second()));
    }
    try {
      QueueOfferResult result =
          open.offer(take()).toCompletableFuture().get(LONGEST_STALL_MINUTES, TimeUnit.MINUTES);
      if (result.isEnqueued()) {
        return open;
      }
      throw new IOException("the caller went away");
    } catch (ExecutionException | TimeoutException e) {
      throw new IOException("the caller stopped reading", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("the node is stopping", e);
    }
  }
}
