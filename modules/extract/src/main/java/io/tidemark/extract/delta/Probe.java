package io.tidemark.extract.delta;

import io.tidemark.model.pointer.History;
import io.tidemark.model.pointer.Track;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * What a source said of its clock and its open transactions, just before a load's snapshot.
 *
 * @param zone the source's own
 * @param oldest the open transaction that began first, of those whose start is shown
 * @param undated an open transaction that shows no start, and so freezes the floor
 * @param writers the ids of the open transactions that have written
 * @param blindness why rows may commit here from transactions that the probe does not show
 */
public record Probe(
    Instant clock,
    ZoneId zone,
    Optional<Transaction> oldest,
    Optional<String> undated,
    List<String> writers,
    Optional<String> blindness,
    Optional<History> history) {
  /** {@code session} names it for users. */
  public record Transaction(Instant start, String session) {}

  /** Of a source that shows only its clock. {@code why} is a clause, such as "it reads files". */
  public static Probe blind(Instant clock, ZoneId zone, String why) {
    return new Probe(
        clock,
        zone,
        Optional.empty(),
        Optional.empty(),
        List.of(),
        Optional.of(why),
        Optional.empty());
  }

  /** The same, for rows that may also come from transactions elsewhere. */
  public Probe blindSince(String why) {
    return new Probe(clock, zone, oldest, undated, writers, Optional.of(why), history);
  }

  /** The start of the oldest open transaction, or the clock if there is none. */
  public Instant earliest() {
    return oldest.map(Transaction::start).filter(start -> start.isBefore(clock)).orElse(clock);
  }

  /** Whether every transaction that was open when the value was seen has ended. */
  public boolean hasOutlived(Track.Pending pending) {
    return oldest.map(open -> open.start().isAfter(pending.seen())).orElse(true)
        && Collections.disjoint(writers, pending.writers());
  }
}
