package io.tidemark.extract.database.standard;

import static java.util.stream.Collectors.joining;

import io.tidemark.extract.database.Dialect;
import io.tidemark.extract.database.Queries;
import io.tidemark.extract.database.Relation;
import io.tidemark.extract.database.SourceColumn;
import io.tidemark.extract.database.TableName;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Describes a SQLite table, view or query by the types that it declares. */
record SqliteCatalog(Connection connection, Dialect dialect) {
  private static final String COLUMNS =
      """
      SELECT name, upper(type) AS type, "notnull" AS never_null, pk,
             name IN (SELECT part.name
                      FROM pragma_index_list(?1, ?2) list, pragma_index_xinfo(list.name, ?2) part
                      WHERE list."unique" AND upper(part.coll) = 'NOCASE') AS folds_case
      FROM pragma_table_xinfo(?1, ?2) WHERE hidden <> 1 ORDER BY cid
      """;

  // SQLite compares times as text, so each spelling becomes the one that conditions are in.
  private static final String ONE_SPELLING =
      """
      CASE WHEN typeof(%1$s) <> 'text' THEN %1$s
           WHEN %1$s GLOB '*[+-][0-9][0-9]:[0-9][0-9]'
             THEN coalesce(strftime('%%Y-%%m-%%d %%H:%%M:%%f', %1$s), %1$s)
           ELSE rtrim(replace(%1$s, 'T', ' '), 'Z') END AS %1$s""";

  private record Declared(
      String name, String type, boolean neverNull, int keyPlace, boolean foldsCase) {}

  Relation describe(Origin.Relation origin) throws SQLException {
    if (origin instanceof Origin.Query query) {
      String from = Relation.subquery(query.sql());
      return describe(from, declaredBy(from));
    }
    TableName table = TableName.parse(((Origin.Table) origin).table());
    String from = table.sql(dialect);
    // The pragmas are silent about a table that is missing.
    Queries.execute(connection, "SELECT 1 FROM " + from + " LIMIT 0");
    return describe(from, declared(table.table(), table.schema().orElse("main")));
  }

  // The driver guesses an expression's type from its first value. A view's columns keep theirs.
  private List<Declared> declaredBy(String subquery) throws SQLException {
    Queries.execute(connection, "PRAGMA query_only = false");
    Queries.execute(connection, "CREATE TEMP VIEW tidemark_query AS SELECT * FROM " + subquery);
    try {
      return declared("tidemark_query", "temp");
    } finally {
      Queries.execute(connection, "DROP VIEW temp.tidemark_query");
      Queries.execute(connection, "PRAGMA query_only = true");
    }
  }

  private List<Declared> declared(String table, String schema) throws SQLException {
    return Queries.list(
        connection,
        COLUMNS,
        List.of(table, schema),
        row ->
            new Declared(
                row.getString("name"),
                row.getString("type"),
                row.getBoolean("never_null"),
                row.getInt("pk"),
                row.getBoolean("folds_case")));
  }

  private Relation describe(String from, List<Declared> declared) {
    List<Declared> key =
        declared.stream()
            .filter(column -> column.keyPlace() > 0)
            .sorted(Comparator.comparing(Declared::keyPlace))
            .toList();
    // A primary key may hold NULL, and many times, unless it is the row id.
    Predicate<Declared> neverNull =
        column ->
            column.neverNull() || (key.equals(List.of(column)) && column.type().equals("INTEGER"));
    List<SourceColumn> columns =
        declared.stream()
            .map(
                column ->
                    new SourceColumn(
                        new Column(column.name(), type(column.type()), !neverNull.test(column)),
                        Optional.empty(),
                        Optional.empty(),
                        column.foldsCase(),
                        true))
            .toList();
    List<String> keyNames = key.stream().map(Declared::name).toList();
    return new Relation(
        withOneSpelling(from, columns),
        columns,
        keyNames,
        !key.isEmpty() && key.stream().allMatch(neverNull)
            ? List.of(Set.copyOf(keyNames))
            : List.of(),
        List.of(),
        Optional.empty(),
        List.of());
  }

  private String withOneSpelling(String from, List<SourceColumn> columns) {
    return columns.stream()
        .map(
            column ->
                (column.type().equals(ColumnType.TIMESTAMP) ? ONE_SPELLING : "%s")
                    .formatted(dialect.name(column.name())))
        .collect(joining(", ", "(SELECT ", " FROM " + from + ")"));
  }

  /** SQLite enforces neither a length nor a scale, so no type has one. */
  private static ColumnType type(String declared) {
    if (declared.contains("INT")) {
      return ColumnType.BIGINT;
    } else if (declared.matches(".*(REAL|FLOA|DOUB).*")) {
      return ColumnType.DOUBLE;
    }
    return switch (declared.replaceFirst("[ (].*", "")) {
      case "NUM", "NUMERIC", "DECIMAL", "NUMBER", "MONEY" -> ColumnType.NUMERIC;
      case "BOOL", "BOOLEAN" -> ColumnType.BOOLEAN;
      case "DATE" -> ColumnType.DATE;
      case "DATETIME", "TIMESTAMP", "TIMESTAMPTZ" -> ColumnType.TIMESTAMP;
      case "BLOB" -> ColumnType.BYTEA;
      default -> ColumnType.TEXT;
    };
  }
}
