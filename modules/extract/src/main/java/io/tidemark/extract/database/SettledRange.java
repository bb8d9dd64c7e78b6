package io.tidemark.extract.database;

import static java.util.stream.Collectors.joining;

import io.tidemark.extract.delta.DeltaFilter;
import io.tidemark.extract.delta.Departures;
import io.tidemark.extract.delta.StampField;
import io.tidemark.extract.delta.Stamps;
import io.tidemark.model.definition.StampType;
import io.tidemark.model.pointer.Track;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Shows by a checksum of their stamps that a track's settled rows need not be read again. */
final class SettledRange {
  // With more rows than this changed since, reading the range costs little more than they do.
  private static final int MOST_DEPARTURES = 5_000;
  private static final List<Column> SUMS =
      List.of(
          new Column("rows", ColumnType.BIGINT, false),
          new Column("sum", ColumnType.BIGINT, false));

  private final Load load;
  private final Scan.Scope scope;
  private final StampField field;
  private final UnaryOperator<String> hash;

  private SettledRange(Load load, Scan.Scope scope, StampField field, UnaryOperator<String> hash) {
    this.load = load;
    this.scope = scope;
    this.field = field;
    this.hash = hash;
  }

  /** Empty where these rows cannot settle. */
  static Optional<SettledRange> of(Load load, Scan.Scope scope, Stamps stamps) {
    boolean isTime =
        Set.of(StampType.DATE, StampType.TIMESTAMP, StampType.UTC).contains(stamps.type());
    return load.session()
        .dialect()
        .timeHash()
        .filter(hash -> scope.canSettle() && isTime && stamps.fields().size() == 1)
        .map(hash -> new SettledRange(load, scope, stamps.first(), hash));
  }

  /**
   * The range as it is now, less the rows that have moved above it. Empty if anything else
   * happened.
   */
  Optional<Track.Settled> confirm(Track.Settled settled) {
    Track.Checksum now = checksum(settled.from(), settled.to());
    long missing = settled.checksum().rows() - now.rows();
    if (missing < 0 || missing > MOST_DEPARTURES) {
      return Optional.empty();
    }
    List<Column> key = scope.identity().keyAmong(scope.identity().hashed());
    try (Departures departures = new Departures(key, load.job().packages())) {
      // Also where none seems missing, since a late row may have taken the place of one that left.
      readAbove(settled.to(), key, departures::add);
      if (departures.keys() >= DeltaFilter.MANY) {
        return Optional.empty();
      }
      List<Long> stamps = departures.findIn(settled);
      if (stamps.isEmpty()) {
        return Optional.of(settled).filter(same -> now.equals(same.checksum()));
      }
      return stamps.size() == missing && now.plus(checksumOf(stamps)).equals(settled.checksum())
          ? Optional.of(
              new Track.Settled(
                  settled.from(),
                  settled.to(),
                  now,
                  settled.fingerprints(),
                  Optional.of(departures.store())))
          : Optional.empty();
    }
  }

  /** Of the stamps from one (inclusive) to another (exclusive). */
  Track.Checksum checksum(long from, long to) {
    SourceSql sql = scope.sql();
    String where =
        SourceSql.and(scope.where(), sql.compare(field, ">=", from), sql.compare(field, "<", to));
    return read(sql.selectValues(sums(sql.value(field.column().name())), where));
  }

  private void readAbove(long to, List<Column> key, Consumer<Row> keys) {
    // Where rows are counted, one that has moved must stay known.
    if (scope.overwrites()) {
      String query = scope.sql().select(key, scope.sql().compare(field, ">=", to));
      load.session().read(query + " FETCH FIRST " + DeltaFilter.MANY + " ROWS ONLY", key, keys);
    }
  }

  private Track.Checksum checksumOf(List<Long> stamps) {
    String type = field.column().type().sql();
    String values =
        stamps.stream()
            .map(
                stamp ->
                    "(CAST(%s AS %s))"
                        .formatted(
                            scope.sql().literal(field.column().name(), field.spell(stamp)), type))
            .collect(joining(", "));
    return read("SELECT %s FROM (VALUES %s) AS departed (stamp)".formatted(sums("stamp"), values));
  }

  private String sums(String stamp) {
    return "count(*), coalesce(sum(%s), 0)".formatted(hash.apply(stamp));
  }

  private Track.Checksum read(String query) {
    List<Track.Checksum> found = new ArrayList<>();
    load.session()
        .read(query, SUMS, row -> found.add(new Track.Checksum(row.integer(0), row.integer(1))));
    return found.get(0);
  }
}
