package io.tidemark.extract.database.mariadb;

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
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Describes a table, view or query of MariaDB or MySQL. */
record MariaDbCatalog(Connection connection, Dialect dialect) {
  // Even _bin passes over spaces at the end.
  private static final Pattern EXACT_COLLATION = Pattern.compile("binary|.*_(nopad|0900)_bin");
  private static final String ENGINE =
      """
      SELECT engine FROM information_schema.tables
      WHERE table_schema = coalesce(nullif(?, ''), database()) AND table_name = ?
        AND engine IS NOT NULL
      """;

  private record IndexPart(
      String index, boolean unique, int place, String column, boolean nullable) {}

  /** What only a table or view has. */
  private record Declared(Set<String> sized, List<IndexPart> indexes, Optional<String> engine) {}

  Relation describe(Origin.Relation origin) throws SQLException {
    if (origin instanceof Origin.Query query) {
      return describe(
          Relation.subquery(query.sql()), new Declared(Set.of(), List.of(), Optional.empty()));
    }
    TableName table = TableName.parse(((Origin.Table) origin).table());
    String from = table.sql(dialect);
    Set<String> sized =
        list(
                "SHOW COLUMNS FROM " + from,
                row -> Map.entry(row.getString("Field"), row.getString("Type")))
            .stream()
            .filter(column -> column.getValue().matches("(var)?char\\(.*"))
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet());
    List<IndexPart> indexes =
        list(
            "SHOW INDEX FROM " + from,
            row ->
                new IndexPart(
                    row.getString("Key_name"),
                    row.getInt("Non_unique") == 0,
                    row.getInt("Seq_in_index"),
                    Objects.toString(row.getString("Column_name"), ""),
                    "YES".equals(row.getString("Null"))));
    List<String> engines =
        Queries.list(
            connection,
            ENGINE,
            List.of(table.schema().orElse(""), table.table()),
            row -> row.getString(1));
    return describe(from, new Declared(sized, indexes, engines.stream().findFirst()));
  }

  private Relation describe(String from, Declared declared) throws SQLException {
    Map<String, List<IndexPart>> indexes =
        declared.indexes().stream()
            .collect(Collectors.groupingBy(IndexPart::index, TreeMap::new, Collectors.toList()));
    Optional<String> otherEngine =
        declared.engine().filter(engine -> !engine.equalsIgnoreCase("InnoDB"));
    return new Relation(
        from,
        withCollations(
            from,
            Queries.columns(
                connection,
                "SELECT * FROM " + from + " s LIMIT 0",
                (columns, index) -> column(columns, index, declared))),
        indexes.getOrDefault("PRIMARY", List.of()).stream().map(IndexPart::column).toList(),
        indexes.values().stream()
            .filter(
                parts ->
                    parts.stream()
                        .allMatch(p -> p.unique() && !p.nullable() && !p.column().isEmpty()))
            .map(parts -> Set.copyOf(parts.stream().map(IndexPart::column).toList()))
            .toList(),
        List.of(from + " s"),
        otherEngine.map(engine -> from + " uses " + engine + " and not InnoDB"),
        otherEngine
            .map(
                engine ->
                    from
                        + " uses "
                        + engine
                        + ", so a load may not see one state of it. InnoDB does.")
            .stream()
            .toList());
  }

  private static SourceColumn column(ResultSetMetaData columns, int index, Declared declared)
      throws SQLException {
    String name = columns.getColumnLabel(index);
    Optional<ColumnType> known = MariaDbTypes.of(columns, index, declared.sized().contains(name));
    ColumnType type = known.orElse(ColumnType.TEXT);
    boolean table = declared.engine().isPresent();
    return new SourceColumn(
        new Column(
            name,
            type,
            !table
                || columns.isNullable(index) != ResultSetMetaData.columnNoNulls
                || MariaDbTypes.hasZeros(type)),
        MariaDbTypes.cast(columns, index),
        SourceColumn.refusalUnless(known, columns.getColumnTypeName(index)),
        false,
        !table
            || declared.indexes().stream()
                .anyMatch(p -> p.place() == 1 && p.column().equals(name)));
  }

  private List<SourceColumn> withCollations(String from, List<SourceColumn> columns)
      throws SQLException {
    // An aggregate over no rows has the collation of its argument, and reads nothing.
    String collations =
        columns.stream()
            .map(
                column ->
                    column.type().kind() == ColumnType.Kind.TEXT && column.refusal().isEmpty()
                        ? "collation(max(" + dialect.name(column.name()) + "))"
                        : "'binary'")
            .collect(joining(", "));
    return list(
            "SELECT " + collations + ", count(*) FROM " + from + " s WHERE 1 = 0",
            row -> {
              List<SourceColumn> collated = new ArrayList<>();
              for (SourceColumn column : columns) {
                boolean folds =
                    !EXACT_COLLATION.matcher(row.getString(collated.size() + 1)).matches();
                collated.add(
                    new SourceColumn(
                        column.column(), column.cast(), column.refusal(), folds, column.indexed()));
              }
              return collated;
            })
        .get(0);
  }

  private <T> List<T> list(String query, Queries.Reader<T> reader) throws SQLException {
    return Queries.list(connection, query, reader);
  }
}
