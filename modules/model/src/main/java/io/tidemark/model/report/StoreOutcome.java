package io.tidemark.model.report;

import io.tidemark.model.error.Problem;
import java.util.Locale;
import java.util.Optional;

/**
 * How far a store got with what its feeds had for it.
 *
 * @param quarantined the number of rows in its error stack
 */
public record StoreOutcome(String store, State state, long quarantined, Optional<Problem> problem) {
  public static StoreOutcome applying(String store) {
    return new StoreOutcome(store, State.APPLYING, 0, Optional.empty());
  }

  public enum State {
    /** It has applied everything. */
    CURRENT,
    APPLYING,
    PAUSED,
    /** It waits for a feed's stock, which that feed's next load brings. */
    WAITING,
    FAILED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
