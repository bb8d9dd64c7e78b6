package io.tidemark.model.report;

import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

/**
 * A store's or an outside subscriber's place in a queue.
 *
 * @param position it has confirmed every request up to this one
 * @param lagSince when the oldest request that it has not confirmed was completed
 */
public record SubscriberStatus(
    String name,
    boolean store,
    State state,
    long position,
    long lagRequests,
    long lagRows,
    Optional<Instant> lagSince) {
  public enum State {
    ACTIVE,
    /** It waits for its init. */
    WAITING,
    /** It stayed away too long, and must start over. */
    ENDED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
