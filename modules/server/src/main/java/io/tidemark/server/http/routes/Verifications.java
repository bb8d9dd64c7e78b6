package io.tidemark.server.http.routes;

import com.google.common.util.concurrent.Uninterruptibles;
import io.tidemark.client.api.Verification;
import io.tidemark.cluster.api.Tidemark;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.json.Json;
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

/**
 * Runs verifications apart from the calls that start them. They are kept in the database for a day,
 * so that any node can answer for them.
 */
final class Verifications {
  private static final Logger LOG = LoggerFactory.getLogger(Verifications.class);
  private static final Executor NEXT_BEAT = CompletableFuture.delayedExecutor(5, TimeUnit.SECONDS);
  private static final Duration POLL = Duration.ofMillis(500);
  private static final Problem LOST =
      new Problem(
          ErrorCode.UNAVAILABLE, "The node that ran this verification is gone.", "Verify again.");

  private final Tidemark tidemark;
  private final Database database;
  private final Lanes lanes;
  private final Map<UUID, CountDownLatch> running = new ConcurrentHashMap<>();

  Verifications(Tidemark tidemark, Database database, Lanes lanes) {
    this.tidemark = tidemark;
    this.database = database;
    this.lanes = lanes;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Its outcome goes to the database.
  UUID start(String store, boolean repair) {
    String name = tidemark.definitions().catalog().store(store).name();
    UUID id = UUID.randomUUID();
    update(
        """
        WITH old AS (DELETE FROM tidemark.verification WHERE seen < now() - interval '1 day')
        INSERT INTO tidemark.verification (id, store) VALUES (?, ?)""",
        id,
        name);
    CountDownLatch ended = new CountDownLatch(1);
    running.put(id, ended);
    NEXT_BEAT.execute(() -> beat(id));
    lanes
        .run(Lane.VERIFY, () -> tidemark.stores().verify(name, repair))
        .whenCompleteAsync(
            (report, failure) -> {
              try {
                end(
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

  private void end(Verification outcome) {
    update(
        "UPDATE tidemark.verification SET outcome = ? WHERE id = ?",
        Json.write(outcome),
        outcome.id());
  }

  private void beat(UUID id) {
    if (running.containsKey(id)) {
      NEXT_BEAT.execute(() -> beat(id));
      try {
        update("UPDATE tidemark.verification SET seen = now() WHERE id = ?", id);
      } catch (TidemarkException e) {
        LOG.warn(e.problem().cause());
      }
    }
  }

  /** The verification as it stands once it is over, or after at most {@code wait}. */
  Verification follow(String store, UUID id, Duration wait) {
    CountDownLatch here = running.get(id);
    boolean waited = here != null && !Uninterruptibles.awaitUninterruptibly(here, wait);
    Verification stored = read(store, id);
    if (!stored.isOver() && !waited && !wait.isZero()) {
      Uninterruptibles.sleepUninterruptibly(POLL);
    }
    return stored;
  }

  private Verification read(String store, UUID id) {
    return database
        .call(
            "follow the verification",
            handle ->
                handle
                    .select(
                        """
                        SELECT outcome, seen < now() - interval '30 seconds' AS lost
                        FROM tidemark.verification WHERE id = ? AND store = ?""",
                        id,
                        store)
                    .map(
                        (row, context) -> {
                          String outcome = row.getString("outcome");
                          Optional<Problem> lost =
                              row.getBoolean("lost") ? Optional.of(LOST) : Optional.empty();
                          return outcome == null
                              ? new Verification(id, store, Optional.empty(), lost)
                              : Json.read(outcome, Verification.class);
                        })
                    .findOne())
        .orElseThrow(
            () ->
                ErrorCode.NOT_FOUND.because(
                    "Store \"" + store + "\" has no verification " + id + ".",
                    "They are kept for a day. Verify again."));
  }

  private void update(String sql, Object... values) {
    database.call("record the verification", handle -> handle.execute(sql, values));
  }
}
