package io.tidemark.extract.database.standard;

import io.tidemark.extract.database.Dialect;
import io.tidemark.extract.database.Queries;
import io.tidemark.extract.database.Relation;
import io.tidemark.extract.database.SourceColumn;
import io.tidemark.extract.database.TableName;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Describes a table, view or query by JDBC's metadata. */
final class StandardCatalog {
  private StandardCatalog() {}

  static Relation describe(Connection connection, Dialect dialect, Origin.Relation origin)
      throws SQLException {
    if (origin instanceof Origin.Query query) {
      return describe(connection, Relation.subquery(query.sql()), List.of());
    }
    DatabaseMetaData database = connection.getMetaData();
    TableName table = TableName.parse(((Origin.Table) origin).table()).folded(folding(database));
    Map<Integer, String> key = new TreeMap<>();
    try (ResultSet parts =
        database.getPrimaryKeys(
            table.catalog().orElse(connection.getCatalog()),
            table.schema().orElse(connection.getSchema()),
            table.table())) {
      while (parts.next()) {
        key.put(parts.getInt("KEY_SEQ"), parts.getString("COLUMN_NAME"));
      }
    }
    return describe(connection, table.sql(dialect), List.copyOf(key.values()));
  }

  private static Relation describe(Connection connection, String from, List<String> key)
      throws SQLException {
    // Only a table has a primary key. In a view or query, an outer join may undo a NOT NULL.
    boolean constrained = !key.isEmpty();
    return new Relation(
        from,
        Queries.columns(
            connection,
            "SELECT * FROM " + from + " s WHERE 1 = 0",
            (columns, index) -> column(columns, index, constrained)),
        key,
        constrained ? List.of(Set.copyOf(key)) : List.of(),
        List.of(),
        Optional.empty(),
        List.of());
  }

  private static SourceColumn column(ResultSetMetaData columns, int index, boolean constrained)
      throws SQLException {
    Optional<ColumnType> known = StandardTypes.of(columns, index);
    ColumnType type = known.orElse(ColumnType.TEXT);
    String typeName = columns.getColumnTypeName(index);
    return new SourceColumn(
        new Column(
            columns.getColumnLabel(index),
            type,
            !constrained || columns.isNullable(index) != ResultSetMetaData.columnNoNulls),
        Optional.empty(),
        SourceColumn.refusalUnless(
            known,
            columns.getScale(index) > 0
                ? typeName + "(" + columns.getScale(index) + ")"
                : typeName),
        type.kind() == ColumnType.Kind.TEXT
            && (!columns.isCaseSensitive(index) || typeName.endsWith("_IGNORECASE")),
        true);
  }

  private static UnaryOperator<String> folding(DatabaseMetaData database) throws SQLException {
    if (database.storesUpperCaseIdentifiers()) {
      return name -> name.toUpperCase(Locale.ROOT);
    }
    return database.storesLowerCaseIdentifiers()
        ? name -> name.toLowerCase(Locale.ROOT)
        : name -> name;
  }
}
