package io.tidemark.model.report;

import io.tidemark.model.error.Problem;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/**
 * A load, as far as it has come.
 *
 * @param rowsRead by the extraction under way
 * @param requests those completed so far
 * @param stores every store downstream, once extraction has ended
 */
public record LoadReport(
    UUID id,
    String source,
    State state,
    long rowsRead,
    List<RequestReport> requests,
    List<StoreOutcome> stores,
    Optional<Problem> problem) {
  public enum State {
    EXTRACTING,
    APPLYING,
    DONE,
    FAILED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public boolean isOver() {
    return state == State.DONE || state == State.FAILED;
  }
}
