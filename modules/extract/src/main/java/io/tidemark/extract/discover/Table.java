package io.tidemark.extract.discover;

import io.tidemark.extract.database.Relation;
import io.tidemark.extract.database.Session;
import io.tidemark.extract.database.SourceColumn;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.row.ColumnType;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A table or view, with the columns that can be stored.
 *
 * @param stamped the columns that the database sets on every update
 * @param wide whether some rows are too long for an index; looked at only where there is no key
 */
record Table(
    Listing.Entry entry,
    Relation relation,
    List<SourceColumn> columns,
    List<String> key,
    List<String> stamped,
    boolean wide) {
  /** PostgreSQL's limit for an index entry, less some room for rows that were not looked at. */
  private static final int WIDEST_INDEXED_ROW = 1000;

  static Table describe(Session session, Listing.Entry entry) {
    Relation relation = session.describe(new Origin.Table("", entry.written()));
    List<SourceColumn> columns =
        relation.columns().stream().filter(column -> column.whyNotStorable().isEmpty()).toList();
    if (columns.isEmpty()) {
      throw ErrorCode.INVALID.because(
          "it has no column that can be stored.", "Cast its columns in a \"query\".");
    }
    List<String> key = key(relation, columns.stream().map(SourceColumn::name).toList());
    return session.inspect(
        connection -> {
          Listing listing = new Listing(connection, session.dialect());
          boolean wide =
              key.isEmpty()
                  && !entry.onRequest()
                  && listing.widestRow(relation, columns) > WIDEST_INDEXED_ROW;
          return new Table(entry, relation, columns, key, listing.stampedColumns(entry), wide);
        });
  }

  /** The column that is most likely to move with every insert and update. */
  Optional<SourceColumn> changeStamp() {
    return times()
        .filter(column -> stamped.contains(column.name()) || Hints.isChangeStamp(column.name()))
        .min(
            Comparator.comparing((SourceColumn column) -> !stamped.contains(column.name()))
                .thenComparing(column -> column.type().equals(ColumnType.DATE))
                .thenComparing(column -> !column.indexed()));
  }

  /**
   * A keyless row that changed could not replace its former self, so such a table is read whole.
   */
  Optional<SourceColumn> deltaField() {
    return changeStamp().filter(column -> !key.isEmpty());
  }

  Stream<SourceColumn> times() {
    Set<ColumnType.Kind> kinds =
        Set.of(ColumnType.Kind.TIMESTAMPTZ, ColumnType.Kind.TIMESTAMP, ColumnType.Kind.DATE);
    return columns.stream().filter(column -> kinds.contains(column.type().kind()));
  }

  List<String> figures() {
    return columns.stream()
        .filter(column -> column.type().isNumber() && !key.contains(column.name()))
        .filter(column -> Hints.isFigure(column.name(), hasDecimals(column.type())))
        .map(SourceColumn::name)
        .toList();
  }

  private static boolean hasDecimals(ColumnType type) {
    return type.kind() == ColumnType.Kind.NUMERIC
        && (type.modifiers().isEmpty()
            || (type.modifiers().size() > 1 && type.modifiers().get(1) > 0));
  }

  private static List<String> key(Relation relation, List<String> readable) {
    Stream<List<String>> unique =
        relation.uniqueKeys().stream()
            .sorted(Comparator.comparing(Set::size))
            .map(key -> relation.names().stream().filter(key::contains).toList());
    return Stream.concat(Stream.of(relation.primaryKey()), unique)
        .filter(key -> !key.isEmpty() && readable.containsAll(key))
        .findFirst()
        .orElse(List.of());
  }
}
