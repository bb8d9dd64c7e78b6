package io.tidemark.model.report;

import io.tidemark.model.error.Problem;
import io.tidemark.model.request.Observation;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A source as {@code status} shows it.
 *
 * @param origin its table, query, files or push endpoint, in words
 * @param pointer empty before an init
 * @param observation from its last load
 * @param node the address of the node that runs it
 */
public record SourceStatus(
    String name,
    String origin,
    State state,
    Map<String, String> pointer,
    Optional<Observation> observation,
    List<String> sees,
    Optional<Instant> lastLoad,
    Optional<Instant> nextLoad,
    long rowsRead,
    Optional<Problem> problem,
    QueueStatus queue,
    String node) {
  public enum State {
    IDLE,
    LOADING,
    PAUSED,
    /** Its last load met a passing fault, and will be tried again. */
    RETRYING,
    /** Its schedule is stopped until a load succeeds, or it is resumed or changed. */
    FAILED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
