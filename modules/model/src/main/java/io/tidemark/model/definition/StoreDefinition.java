package io.tidemark.model.definition;

import io.tidemark.model.selection.Selection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A store as its user wrote it.
 *
 * @param key empty for the default
 * @param sums whether {@code rule} is sum
 * @param sumsByFigure the {@code rules} key: whether each named figure is summed
 * @param connection empty for Tidemark's own database
 * @param verifySchedule when the store is compared with its feeds unasked
 */
public record StoreDefinition(
    String name,
    StoreKind kind,
    List<String> key,
    boolean sums,
    Map<String, Boolean> sumsByFigure,
    List<From> from,
    String schema,
    String table,
    Optional<String> connection,
    boolean activates,
    boolean quarantines,
    Duration retention,
    Optional<Schedule> verifySchedule) {

  /** One entry of {@code from}. {@code map} goes from store field to value. */
  public record From(
      FeedName feed, Selection where, Map<String, FieldValue> map, boolean startsNow) {}

  /** How messages name it, as in {@code mart "totals"}. */
  public String title() {
    return (kind == StoreKind.MART ? "mart" : "store") + " \"" + name + "\"";
  }
}
