package io.tidemark.server.http.routes;

import com.google.common.util.concurrent.Uninterruptibles;
import io.tidemark.client.api.Verification;
import io.tidemark.cluster.api.Tidemark;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.server.http.Lane;
import io.tidemark.server.http.Lanes;
import io.tidemark.storage.database.Database;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs verifications apart from the calls that start them. */
final class Verifications {
  private static final Logger LOG = LoggerFactory.getLogger(Verifications.class);
  private static final Executor NEXT_BEAT = CompletableFuture.delayedExecutor(5, TimeUnit.SECONDS);
  private static final Duration POLL = Duration.ofMillis(500);

  private final Tidemark tidemark;
  private final VerificationLog log;
  private final Lanes lanes;
  private final Map<UUID, CountDownLatch> running = new ConcurrentHashMap<>();

  Verifications(Tidemark tidemark, Database database, Lanes lanes) {
    this.tidemark = tidemark;
    this.log = new VerificationLog(database);
    this.lanes = lanes;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Its outcome goes to the database.
  UUID start(String store, boolean repair) {
    String name = tidemark.definitions().catalog().store(store).name();
    UUID id = UUID.randomUUID();
    log.begin(id, name);
    CountDownLatch ended = new CountDownLatch(1);
    running.put(id, ended);
    NEXT_BEAT.execute(() -> beat(id));
    lanes
        .run(Lane.VERIFY, () -> tidemark.stores().verify(name, repair))
        .whenCompleteAsync(
            (report, failure) -> {
              try {
                log.end(
                    new Verification(
                        id,
                        name,
                        Optional.ofNullable(report),
                        Optional.ofNullable(failure).map(Verifications::problem)));
              } finally {
                running.remove(id);
                ended.countDown();
              }
            });
    return id;
  }

  private static Problem problem(Throwable failure) {
    Problem problem = Problem.of(failure);
    if (problem.code() == ErrorCode.INTERNAL) {
      LOG.error("A verification failed", failure);
    }
    return problem;
  }

  private void beat(UUID id) {
    if (running.containsKey(id)) {
      NEXT_BEAT.execute(() -> beat(id));
      try {
        log.markAlive(id);
      } catch (TidemarkException e) {
        LOG.warn(e.problem().cause());
      }
    }
  }

  /** The verification as it stands once it is over, or after at most {@code wait}. */
  Verification follow(String store, UUID id, Duration wait) {
    CountDownLatch here = running.get(id);
    if (here != null) {
      // Ended or not, the log says how it stands.
      boolean unused = Uninterruptibles.awaitUninterruptibly(here, wait);
    }
    Verification stored = log.read(store, id);
    // Another node's verification gives no signal, so callers must not ask for it without a pause.
    if (here == null && !stored.isOver() && !wait.isZero()) {
      Uninterruptibles.sleepUninterruptibly(POLL);
    }
    return stored;
  }
}
