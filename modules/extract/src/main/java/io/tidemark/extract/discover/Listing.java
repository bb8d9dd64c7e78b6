package io.tidemark.extract.discover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.tidemark.extract.database.Dialect;
import io.tidemark.extract.database.Queries;
import io.tidemark.extract.database.Relation;
import io.tidemark.extract.database.SourceColumn;
import io.tidemark.extract.database.mariadb.MariaDbDialect;
import io.tidemark.extract.database.postgres.PostgresDialect;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Lists a database's own tables and views, and what their descriptions do not tell. */
record Listing(Connection connection, Dialect dialect) {
  // JDBC's metadata does not tell a partition, whose rows its parent has, from a table.
  private static final String POSTGRES =
      """
      SELECT nspname, relname, relkind IN ('v', 'm', 'f') OR relispartition
      FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
      WHERE relkind IN ('r', 'p', 'v', 'm', 'f')
        AND nspname !~ '^pg_' AND nspname NOT IN ('information_schema', 'tidemark')
      ORDER BY nspname IS DISTINCT FROM current_schema(), nspname, relname
      """;
  private static final String MARIADB =
      """
      SELECT table_schema, table_name, table_type = 'VIEW' OR table_schema <> coalesce(database(), table_schema)
      FROM information_schema.tables
      WHERE table_type IN ('BASE TABLE', 'SYSTEM VERSIONED', 'VIEW')
        AND table_schema NOT IN ('mysql', 'sys', 'performance_schema', 'information_schema')
      ORDER BY NOT table_schema <=> database(), table_schema, table_name
      """;
  private static final String MARIADB_STAMPS =
      """
      SELECT column_name FROM information_schema.columns
      WHERE table_schema = ? AND table_name = ? AND lower(extra) LIKE '%on update%'
      """;
  private static final int SAMPLE_ROWS = 1000;

  /**
   * A table or view.
   *
   * @param schema empty where the database has none
   * @param written as a source's {@code table} spells it
   * @param onRequest whether only a pattern brings it in: it is likely to repeat a table's rows, or
   *     lies outside the URL's database
   */
  record Entry(String schema, String name, String written, boolean onRequest) {}

  List<Entry> entries() throws SQLException {
    if (dialect instanceof PostgresDialect || dialect instanceof MariaDbDialect) {
      return Queries.list(
          connection,
          dialect instanceof PostgresDialect ? POSTGRES : MARIADB,
          row -> entry(row.getString(1), row.getString(2), row.getBoolean(3)));
    }
    List<Entry> entries = new ArrayList<>();
    try (ResultSet rows =
        connection.getMetaData().getTables(connection.getCatalog(), null, "%", null)) {
      while (rows.next()) {
        String schema = Objects.toString(rows.getString("TABLE_SCHEM"), "");
        String type = rows.getString("TABLE_TYPE");
        if (Set.of("TABLE", "BASE TABLE", "VIEW").contains(type)
            && !schema.matches("(?i)information_schema|sys")) {
          entries.add(entry(schema, rows.getString("TABLE_NAME"), type.equals("VIEW")));
        }
      }
    }
    return entries;
  }

  /** The columns that the database itself sets on every update. */
  List<String> stampedColumns(Entry table) throws SQLException {
    return dialect instanceof MariaDbDialect
        ? Queries.list(
            connection,
            MARIADB_STAMPS,
            List.of(table.schema(), table.name()),
            row -> row.getString(1))
        : List.of();
  }

  /** The most bytes that these columns take, as text, in one of a table's first rows. */
  long widestRow(Relation table, List<SourceColumn> columns) throws SQLException {
    String names =
        columns.stream().map(column -> dialect.name(column.name())).collect(joining(", "));
    long widest = 0;
    try (Statement statement = connection.createStatement()) {
      statement.setMaxRows(SAMPLE_ROWS);
      statement.setFetchSize(16);
      // Only inside a transaction does PostgreSQL's driver fetch a few rows at a time.
      connection.setAutoCommit(false);
      try (ResultSet rows = statement.executeQuery("SELECT " + names + " FROM " + table.from())) {
        while (rows.next()) {
          long width = 0;
          for (int column = 1; column <= columns.size(); column++) {
            width += Objects.toString(rows.getString(column), "").getBytes(UTF_8).length;
          }
          widest = Math.max(widest, width);
        }
      } finally {
        connection.rollback();
        connection.setAutoCommit(true);
      }
    }
    return widest;
  }

  private Entry entry(String schema, String name, boolean onRequest) throws SQLException {
    return new Entry(
        schema, name, (schema.isEmpty() ? "" : spelled(schema) + ".") + spelled(name), onRequest);
  }

  private String spelled(String name) throws SQLException {
    DatabaseMetaData database = connection.getMetaData();
    String letters =
        database.storesUpperCaseIdentifiers()
            ? "A-Z"
            : database.storesLowerCaseIdentifiers() ? "a-z" : "A-Za-z";
    return name.matches("[%1$s_][%1$s0-9_]*".formatted(letters)) ? name : dialect.name(name);
  }
}
