package io.tidemark.extract.database.postgres;

import io.tidemark.extract.database.Pages;
import io.tidemark.extract.database.Queries;
import io.tidemark.extract.database.Relation;
import io.tidemark.model.row.PostgresSql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** A plain table's pages, addressed by {@code ctid}. */
record PostgresPages(String table, long count, long bytesEach, String zone) implements Pages {
  /** Empty for other relations, and before PostgreSQL 14, which would scan all for each range. */
  static Optional<Pages> of(Connection connection, Relation relation) throws SQLException {
    if (relation.from().startsWith("(")) {
      return Optional.empty();
    }
    // Reading ctid takes a privilege on the whole table.
    String query =
        """
        SELECT pg_relation_size(oid) / size, size, current_setting('TimeZone')
        FROM pg_class, CAST(current_setting('block_size') AS bigint) AS size
        WHERE oid = CAST(? AS regclass) AND relkind = 'r' AND NOT relhassubclass
          AND has_table_privilege(oid, 'SELECT') AND CAST(current_setting('server_version_num') AS integer) >= 140000
        """;
    return Queries.<Pages>list(
            connection,
            query,
            List.of(relation.from()),
            row ->
                new PostgresPages(
                    relation.from(), row.getLong(1), row.getLong(2), row.getString(3)))
        .stream()
        .findAny();
  }

  @Override
  public String between(String alias, long from, long to) {
    return "%1$s.ctid >= '(%2$s,0)' AND %1$s.ctid < '(%3$s,0)'".formatted(alias, from, to);
  }

  // Hidden from the planner, since only a plain scan leaves the server's cache alone.
  @Override
  public String onwards(String alias, long from) {
    return "(%s.ctid < '(%s,0)') IS FALSE".formatted(alias, from);
  }

  @Override
  public String shareSnapshot(Connection connection) throws SQLException {
    // This session may have to wait for the others.
    Queries.execute(connection, "SET LOCAL idle_in_transaction_session_timeout = 0");
    return Queries.list(
            connection, "SELECT pg_export_snapshot()", List.of(), row -> row.getString(1))
        .get(0);
  }

  // Waiting behind a change of the table or of an index, which waits for the first reader, would
  // never end. Planning a query takes all the locks that a range will need.
  @Override
  public void joinSnapshot(Connection connection, String name) throws SQLException {
    Queries.execute(
        connection,
        "%s SET TRANSACTION SNAPSHOT %s; SET LOCAL lock_timeout = '200ms'; SELECT FROM %s LIMIT 0"
            .formatted(PostgresDialect.begin(zone), PostgresSql.literal(name), table));
  }
}
