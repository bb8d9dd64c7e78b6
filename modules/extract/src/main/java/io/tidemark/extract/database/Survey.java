package io.tidemark.extract.database;

import com.google.common.util.concurrent.Uninterruptibles;
import io.tidemark.extract.delta.Horizon;
import io.tidemark.extract.delta.Probe;
import io.tidemark.extract.delta.StampField;
import io.tidemark.extract.delta.Stamps;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pointer.FieldPointer;
import io.tidemark.model.pointer.History;
import io.tidemark.model.pointer.Track;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What a delta by field learns of its source before it takes the snapshot. */
final class Survey {
  private static final Duration OUTBOX_WAIT = Duration.ofMillis(300);
  private static final Duration OUTBOX_PAUSE = Duration.ofMillis(20);

  private final Load load;
  private final Map<Stamps, Long> seen = new HashMap<>();
  private final Map<String, Long> sequences = new HashMap<>();
  // A crash may take back the numbers that no committed row has, and that is no restore.
  private final Map<String, Long> committed = new HashMap<>();
  private final Probe first;
  private final Probe probe;

  Survey(Load load) {
    this.load = load;
    Layout layout = load.layout();
    layout.stamps().ifPresent(stamps -> seeNumbers(layout.relation(), stamps));
    layout.keyTables().forEach(table -> seeNumbers(table.relation(), table.stamps()));
    first = load.session().probe(layout.relations());
    probe = layout.source().isOutbox() ? afterShortTransactions() : first;
  }

  // A number that was there before the probe is final once the probe's transactions have ended.
  private void seeNumbers(Relation relation, Stamps stamps) {
    if (stamps.isNumeric()) {
      seen.put(
          stamps,
          load.inSnapshot(
              () ->
                  greatest(load.sql(relation), stamps, SourceSql.TRUE, StampField.UNSTAMPED - 1)));
      String field = stamps.first().column().name();
      load.session()
          .sequence(relation, field)
          .ifPresent(
              last -> {
                String name = "sequence of " + relation.from() + "." + field;
                sequences.put(name, last);
                committed.put(name, Math.min(last, seen.getOrDefault(stamps, Track.NONE)));
              });
    }
  }

  // Any open transaction holds an outbox's rows back, and most end within moments.
  private Probe afterShortTransactions() {
    Track.Pending open = new Track.Pending(0, first.clock(), first.writers());
    Probe latest = first;
    for (long tries = OUTBOX_WAIT.dividedBy(OUTBOX_PAUSE);
        tries > 0 && !latest.hasOutlived(open);
        tries--) {
      Uninterruptibles.sleepUninterruptibly(OUTBOX_PAUSE);
      latest = load.session().probe(load.layout().relations());
    }
    return latest;
  }

  Horizon horizon(Stamps stamps, Track track) {
    long value = seen.getOrDefault(stamps, Track.NONE);
    Track.Pending atFirst = new Track.Pending(value, first.clock(), first.writers());
    Optional<Track.Pending> waiting =
        probe.hasOutlived(atFirst) ? Optional.of(atFirst) : track.pending();
    Horizon horizon = Horizon.of(stamps, probe, value, waiting);
    return load.layout().source().isOutbox() ? horizon.inOrder() : horizon;
  }

  /** The greatest stamp up to {@code limit} among the rows for which {@code where} holds. */
  long greatest(SourceSql sql, Stamps stamps, String where, long limit) {
    long greatest = Track.NONE;
    String rows = where;
    for (StampField field : stamps.fields()) {
      String value = sql.value(field.column().name());
      String query =
          sql.selectValues(
              "MAX(" + value + ")", SourceSql.and(rows, sql.compare(field, "<=", limit)));
      long stamp =
          load.session()
              .value(query, field.column())
              .map(row -> field.read(row, 0))
              .orElse(Track.NONE);
      greatest = stamp == StampField.UNSTAMPED ? greatest : Math.max(greatest, stamp);
      rows = SourceSql.and(rows, value + " IS NULL");
    }
    return greatest;
  }

  /** What the next pointer remembers of the source. */
  Optional<History> history() {
    return historyWith(committed);
  }

  private Optional<History> historyWith(Map<String, Long> numbers) {
    return probe
        .history()
        .map(
            history -> {
              Map<String, Long> counters = new HashMap<>(history.counters());
              counters.putAll(numbers);
              return new History(history.identity(), counters);
            });
  }

  /** Refuses a source that has gone back since the pointer was set. */
  void checkContinues(FieldPointer pointer) {
    Optional<String> sign =
        pointer
            .history()
            .flatMap(then -> historyWith(sequences).flatMap(now -> now.breakSince(then)));
    if (sign.isPresent()) {
      String name = load.layout().name();
      throw ErrorCode.BAD_DATA.because(
          "Source \"%s\" seems to have been restored to an earlier state: %s. The stores may hold changes that it no longer has."
              .formatted(name, sign.get()),
          "Start over, which replaces what it had delivered: tidemark load "
              + name
              + " --mode init");
    }
  }
}
