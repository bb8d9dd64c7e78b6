package io.tidemark.extract.database.postgres;

import io.tidemark.extract.database.Queries;
import io.tidemark.extract.database.Relation;
import io.tidemark.model.definition.Origin;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Describes a PostgreSQL table, view or query. It runs inside a transaction. */
final class PostgresCatalog {
  private static final String TABLE =
      """
      SELECT oid, format('%s.%I', relnamespace::regnamespace, relname) AS name,
             relkind IN ('r', 'm') AND NOT relhassubclass OR relkind = 'p' AS plain
      FROM pg_class WHERE oid = ?::regclass
      """;

  private static final String KEYS =
      """
      SELECT indisprimary AS is_primary, bool_and(attnotnull) AS never_null,
             array_agg(attname::text ORDER BY place) AS names
      FROM pg_index, unnest(indkey) WITH ORDINALITY AS k (number, place), pg_attribute
      WHERE indrelid = ?::oid AND indisunique AND indisvalid AND indpred IS NULL AND indexprs IS NULL
        AND place <= indnkeyatts AND attrelid = indrelid AND attnum = number
      GROUP BY indexrelid, indisprimary ORDER BY indexrelid
      """;

  // Planning the query has locked all that it reads, under views and partitions too.
  private static final String TOUCHED =
      """
      SELECT format('%s.%I', relnamespace::regnamespace, relname) AS name,
             relkind IN ('r', 'p') AND has_table_privilege(c.oid, 'SELECT')
               AND has_schema_privilege(relnamespace, 'USAGE') AS lockable,
             CASE WHEN relkind = 'f' THEN 'a foreign table'
                  WHEN relkind = 'm' THEN 'a materialized view'
                  WHEN c.oid IN (SELECT srrelid FROM pg_subscription_rel) THEN 'a logical replica'
             END AS copy,
             relrowsecurity AND row_security_active(c.oid) AS filtered
      FROM pg_class c
      WHERE c.oid = ANY (ARRAY(SELECT relation FROM pg_locks WHERE pid = pg_backend_pid()))
        AND relkind IN ('r', 'p', 'f', 'm') AND relnamespace <> 'pg_catalog'::regnamespace
      ORDER BY c.oid
      """;

  private record Table(long oid, String name, boolean plain) {}

  private record Key(boolean primary, boolean neverNull, List<String> names) {}

  private record Touched(String name, boolean lockable, Optional<String> copy, boolean filtered) {}

  private PostgresCatalog() {}

  static Relation describe(Connection connection, Origin.Relation origin) throws SQLException {
    if (origin instanceof Origin.Query query) {
      return describe(connection, Relation.subquery(query.sql()), false, List.of());
    }
    Table table =
        Queries.list(
                connection,
                TABLE,
                List.of(((Origin.Table) origin).table()),
                row ->
                    new Table(row.getLong("oid"), row.getString("name"), row.getBoolean("plain")))
            .get(0);
    List<Key> keys =
        Queries.list(
            connection,
            KEYS,
            List.of(table.oid()),
            row ->
                new Key(
                    row.getBoolean("is_primary"),
                    row.getBoolean("never_null"),
                    List.of((String[]) row.getArray("names").getArray())));
    return describe(connection, table.name(), table.plain(), keys);
  }

  /** Only a {@code plain} table's constraints hold for all its rows: children escape them. */
  private static Relation describe(
      Connection connection, String from, boolean plain, List<Key> keys) throws SQLException {
    String query = "SELECT * FROM " + from + " s";
    Queries.execute(connection, "EXPLAIN " + query);
    List<Touched> touched =
        Queries.list(
            connection,
            TOUCHED,
            List.of(),
            row ->
                new Touched(
                    row.getString("name"),
                    row.getBoolean("lockable"),
                    Optional.ofNullable(row.getString("copy")),
                    row.getBoolean("filtered")));
    return new Relation(
        from,
        PostgresColumns.of(connection, query, plain),
        keys.stream().filter(Key::primary).flatMap(key -> key.names().stream()).toList(),
        keys.stream()
            .filter(key -> plain && key.neverNull())
            .map(key -> Set.copyOf(key.names()))
            .toList(),
        touched.stream().filter(Touched::lockable).map(Touched::name).toList(),
        touched.stream()
            .flatMap(one -> one.copy().map(copy -> one.name() + " is " + copy).stream())
            .findFirst(),
        touched.stream()
            .filter(Touched::filtered)
            .map(
                one ->
                    "Row-level security may hide rows of %s from this user, and a row that it hides later counts as deleted. Grant BYPASSRLS to read all."
                        .formatted(one.name()))
            .toList());
  }
}
