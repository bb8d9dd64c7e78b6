package io.tidemark.extract.database;

import io.tidemark.extract.delta.DeltaFilter;
import io.tidemark.extract.delta.Horizon;
import io.tidemark.extract.delta.Identity;
import io.tidemark.extract.delta.Stamps;
import io.tidemark.model.definition.StampType;
import io.tidemark.model.pointer.Track;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Row;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** One load's reading of a track: a {@link DeltaFilter}, and the SQL that feeds it. */
final class Scan implements AutoCloseable {
  /**
   * The rows that a track follows.
   *
   * @param columns those that are read, which start with the ones that the stamps were found among
   * @param hashed those that tell one delivery from another
   * @param canSettle whether a row's fingerprint depends on nothing but the row
   */
  record Scope(
      SourceSql sql, String where, List<Column> columns, List<Column> hashed, boolean canSettle) {}

  private static final Column CHECKSUM = new Column("checksum", ColumnType.TEXT, false);

  private final Session session;
  private final Scope scope;
  private final Stamps stamps;
  private final DeltaFilter filter;
  private final String range;
  private final long alreadySettled;

  /** With {@code whole}, the rows below the floor are read too. */
  Scan(Load load, Scope scope, Track track, Horizon horizon, boolean whole) {
    this.session = load.session();
    this.scope = scope;
    stamps = horizon.stamps();
    Optional<Track.Settled> unchanged =
        track
            .settled()
            .filter(settled -> checksum().isPresent() && track.hashed().equals(scope.hashed()))
            .filter(
                settled ->
                    whole || checksum(settled.from(), settled.to()).equals(settled.checksum()));
    // Where many rows lie above the settled range, all are read, to settle them too.
    Optional<Track.Settled> skipped =
        unchanged.filter(settled -> !whole && track.fingerprints().rows() < DeltaFilter.MANY);
    alreadySettled = unchanged.map(settled -> settled.fingerprints().rows()).orElse(0L);
    long from = Math.max(track.floor(), skipped.map(Track.Settled::to).orElse(Track.NONE));
    range = whole ? SourceSql.TRUE : scope.sql().fromStamp(stamps, from);
    Identity identity = Identity.ofSnapshot(scope.columns(), scope.hashed());
    filter = new DeltaFilter(track, horizon, identity, load.job().packages(), skipped.isPresent());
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
    session.read(
        scope.sql().select(scope.columns(), SourceSql.and(where(), also)) + order,
        scope.columns(),
        rows);
  }

  boolean hasNews() {
    return filter.hasNews()
        || (checksum().isPresent() && filter.settleable() >= alreadySettled + DeltaFilter.MANY);
  }

  Track finish() {
    return filter.finish(checksum().isPresent() ? Optional.of(this::checksum) : Optional.empty());
  }

  private Optional<String> checksum() {
    boolean isTime =
        Set.of(StampType.DATE, StampType.TIMESTAMP, StampType.UTC).contains(stamps.type());
    return scope.canSettle() && isTime && stamps.fields().size() == 1
        ? session.dialect().checksum(scope.sql().value(stamps.first().column().name()))
        : Optional.empty();
  }

  private String checksum(long from, long to) {
    SourceSql sql = scope.sql();
    String where =
        SourceSql.and(
            scope.where(),
            sql.compare(stamps.first(), ">=", from),
            sql.compare(stamps.first(), "<", to));
    return session
        .value(sql.selectValues(checksum().orElseThrow(), where), CHECKSUM)
        .map(row -> row.text(0))
        .orElse("");
  }

  @Override
  public void close() {
    filter.close();
  }
}
