package io.tidemark.extract.database;

import io.tidemark.extract.delta.DeltaFilter;
import io.tidemark.extract.delta.Horizon;
import io.tidemark.extract.delta.Identity;
import io.tidemark.model.pointer.Track;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Row;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One load's reading of a track: a {@link DeltaFilter}, and the SQL that feeds it. */
final class Scan implements AutoCloseable {
  /**
   * The rows that a track follows.
   *
   * @param identity its columns are read, and start with those that the stamps were found among
   * @param canSettle whether a row's fingerprint depends on nothing but the row
   * @param overwrites whether a row that comes again does no harm
   */
  record Scope(
      SourceSql sql, String where, Identity identity, boolean canSettle, boolean overwrites) {
    List<Column> columns() {
      return identity.columns();
    }
  }

  private final Session session;
  private final Scope scope;
  private final Optional<SettledRange> settling;
  private final DeltaFilter filter;
  private final String range;
  private final long alreadySettled;

  /** With {@code whole}, the rows below the floor are read too. */
  Scan(Load load, Scope scope, Track track, Horizon horizon, boolean whole) {
    this.session = load.session();
    this.scope = scope;
    settling = SettledRange.of(load, scope, horizon.stamps());
    // Where many rows lie above the settled range, all are read, to settle them too.
    boolean maySkip = !whole && track.fingerprints().rows() < DeltaFilter.MANY;
    Optional<Track.Settled> standing =
        settling
            .filter(any -> track.hashed().equals(scope.identity().hashed()))
            .flatMap(
                checksums ->
                    maySkip ? track.settled().flatMap(checksums::confirm) : track.settled());
    Optional<Track.Settled> skipped = standing.filter(settled -> maySkip);
    alreadySettled = standing.map(Track.Settled::rows).orElse(0L);
    long from = Math.max(track.floor(), skipped.map(Track.Settled::to).orElse(Track.NONE));
    range = whole ? SourceSql.TRUE : scope.sql().fromStamp(horizon.stamps(), from);
    filter =
        new DeltaFilter(
            skipped.map(track::with).orElse(track),
            horizon,
            scope.identity(),
            load.job().packages(),
            skipped.isPresent());
  }

  DeltaFilter filter() {
    return filter;
  }

  /** The predicate of the rows to be offered. */
  String where() {
    return SourceSql.and(scope.where(), range);
  }

  void read(Consumer<Row> rows) {
    read(SourceSql.TRUE, "", rows);
  }

  /** Reads those of the rows for which {@code also} holds. {@code order} ends the query. */
  void read(String also, String order, Consumer<Row> rows) {
    String wanted = SourceSql.and(where(), also);
    if (range.equals(SourceSql.TRUE) && order.isEmpty()) {
      new RangeRead(session, scope.sql(), scope.columns(), wanted, rows).run();
    } else {
      session.read(scope.sql().select(scope.columns(), wanted) + order, scope.columns(), rows);
    }
  }

  boolean hasNews() {
    return filter.hasNews()
        || (settling.isPresent() && filter.settleable() >= alreadySettled + DeltaFilter.MANY);
  }

  Track finish() {
    return filter.finish(settling.map(checksums -> checksums::checksum));
  }

  @Override
  public void close() {
    filter.close();
  }
}
