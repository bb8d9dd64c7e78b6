package io.tidemark.extract.database;

import static java.util.stream.Collectors.joining;

import io.tidemark.extract.delta.Horizon;
import io.tidemark.extract.delta.Identity;
import io.tidemark.extract.delta.Projection;
import io.tidemark.extract.delta.Stamps;
import io.tidemark.model.definition.StampType;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pointer.FieldPointer;
import io.tidemark.model.pointer.FieldPointer.Part;
import io.tidemark.model.pointer.FieldPointer.Side;
import io.tidemark.model.pointer.KeyList;
import io.tidemark.model.pointer.Track;
import io.tidemark.model.request.Content;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.selection.SelectionSql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Opens the scans of one load by field, and makes the next pointer of them. */
final class Scans implements AutoCloseable {
  private final Load load;
  private final Layout layout;
  private final Survey survey;
  private final FieldPointer start;
  private final boolean frozen;
  private final List<Scan> open = new ArrayList<>();
  private final Map<Part, Scan> ofParts = new HashMap<>();
  private final Map<Side, Scan> ofSides = new HashMap<>();

  /** With {@code frozen}, no floor moves. */
  Scans(Load load, Survey survey, FieldPointer start, boolean frozen) {
    this.load = load;
    this.layout = load.layout();
    this.survey = survey;
    this.start = start;
    this.frozen = frozen;
  }

  /** The rows of one part. Should the source's collation put a row into two, the first has it. */
  String rowsOf(Part part) {
    SourceSql sql = load.sql();
    Stream<String> earlier =
        start.parts().stream()
            .takeWhile(other -> !other.equals(part))
            .map(other -> SelectionSql.not(sql.matches(other.selection())));
    return Stream.concat(Stream.of(sql.live(layout, part.selection())), earlier)
        .collect(joining(" AND "));
  }

  /** The rows of all parts. */
  String covered(SourceSql sql) {
    return Coverage.ofParts(sql, layout, start);
  }

  /** A scan whose result goes into the next pointer. */
  Scan of(Part part, boolean whole) {
    Scan scan = lookAt(part, whole);
    ofParts.put(part, scan);
    return scan;
  }

  /** A scan that leaves the part as it is. */
  Scan lookAt(Part part, boolean whole) {
    return ofRows(rowsOf(part), part.track().orElseThrow(), whole);
  }

  /** A scan for a part that passes over what is there, and so needs only the latest rows. */
  Scan ofLatest(Part part) {
    Scan scan =
        ofRows(
            rowsOf(part), latest(load.sql(), layout.stamps().orElseThrow(), rowsOf(part)), false);
    ofParts.put(part, scan);
    return scan;
  }

  /** The rows that must leave the stores, where rows can leave and nothing else finds them. */
  Optional<Scan> ofOutside(boolean init) {
    boolean canLeave =
        layout.flag().isPresent()
            || start.parts().stream()
                .anyMatch(
                    part ->
                        !layout
                            .shape()
                            .key()
                            .containsAll(layout.select().and(part.selection()).fields()));
    if (!canLeave || !layout.overwrites() || layout.comparesKeys() || layout.stamps().isEmpty()) {
      return Optional.empty();
    }
    Stamps stamps = layout.stamps().get();
    // Few rows may ever lie outside, so this floor follows those of the parts.
    long highest =
        ofParts.values().stream()
            .mapToLong(scan -> scan.filter().highest())
            .min()
            .orElse(Track.NONE);
    Track track = start.sides().getOrDefault(Side.OUTSIDE, Track.empty(stamps.type()));
    if (init) {
      track =
          highest == Track.NONE ? latest(load.sql(), stamps, outside()) : trackAt(stamps, highest);
    }
    Scan scan = ofRows(outside(), track, false);
    scan.filter().reach(highest);
    ofSides.put(Side.OUTSIDE, scan);
    return Optional.of(scan);
  }

  private String outside() {
    SourceSql sql = load.sql();
    List<String> key = layout.shape().key();
    String byKey =
        SourceSql.anyOf(
            start.parts().stream()
                .map(part -> sql.matches(layout.select().and(part.selection()).only(key::contains)))
                .toList());
    String outside = SourceSql.and(byKey, SelectionSql.not(covered(sql)));
    if (layout.keys() == Content.Keys.UNIQUE) {
      return outside;
    }
    // The key may be unique only among the rows that are delivered.
    SourceSql twin = sql.as("t");
    return outside
        + " AND NOT EXISTS ("
        + twin.selectValues("1", SourceSql.and(twin.sameKey(sql, key), covered(twin)))
        + ")";
  }

  /** A scan of a table of keys, whose rows are offered with {@code columns}. */
  Scan of(Side side, Layout.KeyTable table, List<Column> columns, boolean init) {
    SourceSql sql = load.sql(table.relation()).as("k");
    Track track =
        init
            ? latest(sql, table.stamps(), SourceSql.TRUE)
            : start.sides().getOrDefault(side, Track.empty(table.stamps().type()));
    boolean plain = columns.equals(table.columns());
    Scan scan =
        open(
            new Scan.Scope(
                sql,
                SourceSql.TRUE,
                Identity.ofSnapshot(columns, plainly(columns), List.of()),
                plain,
                false),
            table.stamps(),
            track,
            false);
    ofSides.put(side, scan);
    return scan;
  }

  private Track latest(SourceSql sql, Stamps stamps, String where) {
    long limit = survey.horizon(stamps, Track.empty(stamps.type())).latest();
    return trackAt(
        stamps, limit == Track.NONE ? limit : survey.greatest(sql, stamps, where, limit));
  }

  private Track trackAt(Stamps stamps, long highest) {
    return Track.from(
        stamps.type(), survey.horizon(stamps, Track.empty(stamps.type())).floor(highest), highest);
  }

  private Scan ofRows(String where, Track track, boolean whole) {
    // Where rows overwrite, one that comes again does no harm.
    if (!layout.overwrites() && !track.batches().isEmpty()) {
      track.hashed().forEach(this::checkComparable);
    }
    List<Column> key = layout.keys() == Content.Keys.REPEATED ? List.of() : layout.key();
    Scan.Scope scope =
        new Scan.Scope(
            load.sql(),
            where,
            Identity.ofSnapshot(layout.columns(), plainly(layout.hashed()), key),
            !layout.source().isOutbox(),
            layout.overwrites());
    return open(scope, layout.stamps().orElseThrow(), track, whole);
  }

  private void checkComparable(Column then) {
    ColumnType now = layout.relation().column(then.name()).type();
    if (!Projection.convertsBack(now, then.type())) {
      throw ErrorCode.BAD_DATA.because(
          "Source \"%s\" has changed column \"%s\" from %s to %s, and no longer knows the rows that it has delivered."
              .formatted(layout.name(), then.name(), then.type(), now),
          "Start over: tidemark load " + layout.name() + " --mode init");
    }
  }

  // Whether a column may be NULL makes no difference to a fingerprint.
  private static List<Column> plainly(List<Column> columns) {
    return columns.stream().map(column -> new Column(column.name(), column.type(), true)).toList();
  }

  private Scan open(Scan.Scope scope, Stamps stamps, Track track, boolean whole) {
    if (stamps.isNumeric() != (track.type() == StampType.NUMERIC)) {
      throw ErrorCode.BAD_DATA.because(
          "A delta field of source \"%s\" was %s and is now %s."
              .formatted(layout.name(), track.type(), stamps.type()),
          "Start over: tidemark load " + layout.name() + " --mode init");
    }
    Horizon horizon = survey.horizon(stamps, track);
    Scan scan = new Scan(load, scope, track, frozen ? horizon.frozen() : horizon, whole);
    open.add(scan);
    return scan;
  }

  boolean haveNews() {
    return Stream.concat(ofParts.values().stream(), ofSides.values().stream())
        .anyMatch(Scan::hasNews);
  }

  /** Stores the fingerprints of every scan. What was not scanned stays as it was. */
  FieldPointer finish(Optional<KeyList> keys) {
    List<Part> parts =
        start.parts().stream()
            .map(
                part ->
                    Optional.ofNullable(ofParts.get(part))
                        .map(scan -> new Part(part.selection(), Optional.of(scan.finish())))
                        .orElse(part))
            .toList();
    Map<Side, Track> sides = new HashMap<>(start.sides());
    ofSides.forEach((side, scan) -> sides.put(side, scan.finish()));
    return new FieldPointer(
        parts, sides, keys, frozen ? start.history() : survey.history(), start.strays());
  }

  @Override
  public void close() {
    open.forEach(Scan::close);
  }
}
