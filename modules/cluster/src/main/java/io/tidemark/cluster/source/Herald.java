package io.tidemark.cluster.source;

import io.tidemark.cluster.queue.QueueCommand;
import io.tidemark.cluster.wire.Entities;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.model.pack.Packages;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Request;
import java.time.Instant;
import java.util.UUID;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells the queue of a large request while it is still being read, so that stores work alongside.
 */
final class Herald implements Packages {
  private static final int LARGE_BYTES = 256 << 10;

  private record Expected(String mode, String selection, Content content) {}

  private final Identity source;
  private final LongSupplier number;
  private final Packages packages;
  private final Entities<QueueCommand> queues;
  private final UUID requestId = UUID.randomUUID();
  private final Instant began = Instant.now();
  private @Nullable Expected expected;
  private boolean announced;

  /** {@code number} gives the number that the request will have if no other comes first. */
  Herald(Identity source, LongSupplier number, Packages packages, Entities<QueueCommand> queues) {
    this.source = source;
    this.number = number;
    this.packages = packages;
    this.queues = queues;
  }

  /** The id under which the request is announced. */
  UUID requestId() {
    return requestId;
  }

  Request request(String mode, String selection, Content content) {
    return new Request(
        requestId, number.getAsLong(), mode, selection, content, began, Instant.now());
  }

  /** Says what the request will be if all goes well. Of the content's batch only the id counts. */
  void expects(String mode, String selection, Content content) {
    expected = new Expected(mode, selection, content);
  }

  /** Lets the stores go, unless the request is in the queue by now. */
  void over() {
    if (announced) {
      queues.tell(source, new QueueCommand.Over(requestId));
    }
  }

  @Override
  public void write(UUID batch, int part, byte[] data) {
    packages.write(batch, part, data);
    // So much shows that the request is large enough to gain by it.
    boolean large = part > 0 || data.length >= LARGE_BYTES;
    if (large && !announced && expected != null && batch.equals(expected.content().batch().id())) {
      Request coming = request(expected.mode(), expected.selection(), expected.content());
      queues.tell(source, new QueueCommand.Coming(coming));
      announced = true;
    }
  }

  @Override
  public byte[] read(UUID batch, int part) {
    return packages.read(batch, part);
  }
}
