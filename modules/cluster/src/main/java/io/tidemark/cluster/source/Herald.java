package io.tidemark.cluster.source;

import io.tidemark.cluster.queue.QueueCommand;
import io.tidemark.cluster.wire.Entities;
import io.tidemark.extract.Progress;
import io.tidemark.model.pack.Packages;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Request;
import io.tidemark.model.request.UpdateMode;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Tells the queue of a large request while it is still being read, so that stores work alongside.
 */
final class Herald implements Progress, Packages {
  private static final int LARGE_BYTES = 256 << 10;

  private final Attempt attempt;
  private final Packages packages;
  private final Entities<QueueCommand> queues;
  private final UUID requestId = UUID.randomUUID();
  private final Instant began = Instant.now();
  private @Nullable Request expected;

  Herald(Attempt attempt, Packages packages, Entities<QueueCommand> queues) {
    this.attempt = attempt;
    this.packages = packages;
    this.queues = queues;
  }

  /** The attempt's request, with the id under which it was announced. */
  Request request(UpdateMode mode, String selection, Content content) {
    return new Request(
        requestId,
        attempt.state().head() + 1,
        mode.toString(),
        selection,
        content,
        began,
        Instant.now());
  }

  @Override
  public void accept(long rows) {
    attempt.rowsRead().set(rows);
  }

  @Override
  public void expects(UpdateMode mode, String selection, Content content) {
    expected = request(mode, selection, content);
  }

  @Override
  public void write(UUID batch, int number, byte[] data) {
    packages.write(batch, number, data);
    // So much shows that the request is large enough to gain by it.
    boolean large = number > 0 || data.length >= LARGE_BYTES;
    if (large && expected != null && expected.content().batch().id().equals(batch)) {
      queues.tell(attempt.source(), new QueueCommand.Coming(expected));
      expected = null;
    }
  }

  @Override
  public byte[] read(UUID batch, int number) {
    return packages.read(batch, number);
  }
}
