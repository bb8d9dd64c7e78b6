package io.tidemark.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.tidemark.client.json.RecordJson;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.http.javadsl.model.HttpEntity;
import org.apache.pekko.http.javadsl.model.HttpRequest;
import org.apache.pekko.stream.Materializer;
import org.apache.pekko.stream.javadsl.StreamConverters;
import org.apache.pekko.util.ByteString;
import org.jspecify.annotations.Nullable;

/** A call's body: in memory if it is small, and otherwise read as the handler asks for it. */
final class RequestBody {
  private static final long TINY_BYTES = 1024;
  private static final long SMALL_BYTES = 64 * 1024;
  private static final int LARGEST_JSON_BYTES = 8 * 1024 * 1024;
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(5);

  private final HttpRequest request;
  private final Materializer materializer;
  private volatile @Nullable ByteString whole;
  private volatile @Nullable Upload opened;
  private @Nullable Object parsed;

  RequestBody(HttpRequest request, Materializer materializer) {
    this.request = request;
    this.materializer = materializer;
  }

  boolean isTiny() {
    return length() <= TINY_BYTES;
  }

  boolean isSmall() {
    return length() <= SMALL_BYTES;
  }

  /** Completes when a small body has arrived, and at once for a large one. */
  CompletionStage<RequestBody> arrived() {
    if (request.entity() instanceof HttpEntity.Strict strict) {
      whole = strict.getData();
    }
    if (whole != null || !isSmall()) {
      return CompletableFuture.completedFuture(this);
    }
    whole = ByteString.emptyByteString();
    return request
        .entity()
        .toStrict(LONGEST_SILENCE.toMillis(), materializer)
        .handle(
            (strict, failure) -> {
              if (failure != null) {
                throw brokenOff(failure);
              }
              whole = strict.getData();
              return this;
            });
  }

  InputStream stream() {
    ByteString bytes = whole;
    if (bytes != null) {
      return bytes.asInputStream();
    }
    InputStream in =
        request
            .entity()
            .getDataBytes()
            .runWith(StreamConverters.asInputStream(LONGEST_SILENCE), materializer);
    Upload upload = new Upload(in);
    opened = upload;
    return upload;
  }

  <T> T json(Class<T> type) {
    if (parsed == null) {
      parsed = parse(type);
    }
    return type.cast(parsed);
  }

  private <T> T parse(Class<T> type) {
    try {
      byte[] bytes = stream().readNBytes(LARGEST_JSON_BYTES + 1);
      if (bytes.length > LARGEST_JSON_BYTES) {
        throw ErrorCode.TOO_LARGE.because(
            "The body is larger than 8 MB.", "Split it into several calls.");
      }
      return RecordJson.readCall(
          new ByteArrayInputStream(bytes.length == 0 ? "{}".getBytes(UTF_8) : bytes), type);
    } catch (JsonProcessingException e) {
      throw ErrorCode.INVALID.because(
          "The body is not the JSON that this call takes: " + e.getOriginalMessage() + ".",
          "/openapi.json describes it.",
          e);
    } catch (IOException e) {
      throw brokenOff(e);
    }
  }

  /** Reads what the handler left. */
  void finishReading() {
    Upload upload = opened;
    if (upload != null) {
      upload.finish();
    }
  }

  /** Discards a body that nobody began to read, unless its sender waits for a go-ahead. */
  CompletionStage<RequestBody> discarded() {
    boolean untouched = whole == null && opened == null && !request.entity().isKnownEmpty();
    return untouched && request.getHeader("Expect").isEmpty()
        ? request.discardEntityBytes(materializer).completionStage().handle((done, failure) -> this)
        : CompletableFuture.completedFuture(this);
  }

  private long length() {
    return request.entity().getContentLengthOption().orElse(Long.MAX_VALUE);
  }

  private static TidemarkException brokenOff(Throwable failure) {
    return ErrorCode.INVALID.because(
        "The body broke off before its end.", "Nothing was taken. Send it again.", failure);
  }
}
