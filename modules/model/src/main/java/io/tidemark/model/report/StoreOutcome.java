package io.tidemark.model.report;

import io.tidemark.model.error.Problem;
import java.util.Locale;
import java.util.Optional;

/** How far a store got with what its feeds had for it. */
public record StoreOutcome(String store, State state, Optional<Problem> problem) {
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
