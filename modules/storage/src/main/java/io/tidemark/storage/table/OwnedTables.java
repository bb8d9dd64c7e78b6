package io.tidemark.storage.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.tidemark.model.catalog.Store;
import io.tidemark.model.configuration.StoreTables;
import io.tidemark.model.definition.StoreDefinition;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.Shape;
import io.tidemark.storage.activation.Layout;
import io.tidemark.storage.activation.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The tables that Tidemark has made for a store. It touches no others. */
public final class OwnedTables {
  private final Session session;
  private final Store store;
  private final StoreDefinition definition;

  public OwnedTables(Session session, Store store) {
    this.session = session;
    this.store = store;
    definition = store.definition();
  }

  /** The names of those that are still there. */
  public List<String> existing() {
    return session
        .handle()
        .select(
            """
            SELECT c.relname FROM tidemark.store_table AS t JOIN pg_class AS c ON c.oid = t.relation
            WHERE t.table_schema = ? AND t.table_name = ? AND c.relname IN (t.table_name, t.table_name || ?)
              AND c.relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = t.table_schema)""",
            definition.schema(),
            definition.table(),
            StoreTables.INBOUND)
        .mapTo(String.class)
        .list();
  }

  /** Refuses a store whose tables could not be made, or are somebody else's. */
  public void check() throws SQLException {

    List<String> owned = existing();
    for (Layout layout : Layout.all(store)) {
      for (String name : List.of(layout.schema(), layout.table())) {
        if (name.getBytes(UTF_8).length > PostgresSql.MAX_NAME_BYTES) {
          throw invalid(
              "needs the name \"%s\", which is longer than PostgreSQL's %d bytes."
                  .formatted(name, PostgresSql.MAX_NAME_BYTES),
              "Give it a shorter \"table\".");
        }
      }
      if (!owned.contains(layout.table())) {
        checkCreatable(layout);
      }
    }
  }

  public void createMissing() throws SQLException {
    List<String> owned = existing();
    for (Layout layout : Layout.all(store)) {
      if (!owned.contains(layout.table())) {
        create(layout);
      }
    }
  }

  /**
   * Gives the tables the store's present columns and key.
   *
   * @param earlier the store's shape until now
   * @param empties whether the rows go, and with them the columns and tables that are not needed
   */
  public void reshape(Shape earlier, boolean empties) throws SQLException {
    boundLockWaits();
    createMissing();
    List<String> unneeded = new ArrayList<>(existing());
    for (Layout layout : Layout.all(store)) {
      unneeded.remove(layout.table());
      if (empties) {
        // Unlike TRUNCATE, this leaves readers the old rows until the new ones are committed.
        session.execute("DELETE FROM " + layout.sql());
      }
      boolean active = isActive(layout);
      new Reshaping(session, layout, active ? store.summed() : List.of())
          .from(active ? earlier.keyColumns() : List.of(), empties);
    }
    if (empties) {
      drop(unneeded);
    }
  }

  public void drop() throws SQLException {
    boundLockWaits();
    drop(existing());
    session
        .handle()
        .execute(
            "DELETE FROM tidemark.store_table WHERE table_schema = ? AND table_name = ?",
            definition.schema(),
            definition.table());
  }

  private void drop(List<String> tables) throws SQLException {
    for (String table : tables) {
      String name = PostgresSql.name(definition.schema()) + "." + PostgresSql.name(table);
      List<String> views = DependentViews.on(session, name).names();
      if (!views.isEmpty()) {
        throw ErrorCode.REFUSED.because(
            "table %s of store \"%s\" is used by %s."
                .formatted(name, store.name(), String.join(", ", views)),
            "Drop those views first.");
      }
      session.execute("DROP TABLE " + name);
    }
  }

  private void checkCreatable(Layout layout) throws SQLException {
    String obstacle =
        session
            .texts(
                """
                SELECT CASE
                  WHEN EXISTS (SELECT FROM pg_class WHERE relnamespace = s.oid AND relname = %s) THEN 'taken'
                  WHEN NOT has_database_privilege(current_database(), 'TEMPORARY') THEN 'TEMPORARY on the database'
                  WHEN s.oid IS NULL AND NOT has_database_privilege(current_database(), 'CREATE')
                    THEN 'CREATE on the database'
                  WHEN NOT (has_schema_privilege(s.oid, 'CREATE') AND has_schema_privilege(s.oid, 'USAGE'))
                    THEN 'USAGE and CREATE on the schema'
                  ELSE '' END
                FROM (SELECT (SELECT oid FROM pg_namespace WHERE nspname = %s)) AS s (oid)"""
                    .formatted(
                        PostgresSql.literal(layout.table()), PostgresSql.literal(layout.schema())))
            .get(0);
    if (obstacle.equals("taken")) {
      throw invalid(
          "needs the table "
              + layout.sql()
              + ", which exists and which Tidemark did not create for it.",
          "Give the store another \"table\", or rename that one.");
    }
    if (!obstacle.isEmpty()) {
      throw invalid(
          "may not create the table " + layout.sql() + ".",
          "Grant Tidemark's user " + obstacle + ".");
    }
  }

  private void create(Layout layout) throws SQLException {
    String schema = PostgresSql.name(layout.schema());
    String exists =
        "SELECT 1 FROM pg_namespace WHERE nspname = " + PostgresSql.literal(layout.schema());
    if (session.texts(exists).isEmpty()) {
      // Stores that start together would otherwise each try to create it.
      session.execute(
          "SELECT pg_advisory_xact_lock(hashtext('tidemark schemas'), 0); CREATE SCHEMA IF NOT EXISTS "
              + schema);
    }
    // Room on each page lets a changed row stay there, which spares the indexes.
    session.execute(
        "CREATE TABLE %s (%s) WITH (fillfactor = %d); %s"
            .formatted(
                layout.sql(),
                layout.shape().columns().stream()
                    .map(column -> PostgresSql.name(column.name()) + " " + column.type().sql())
                    .collect(joining(", ")),
                isActive(layout) ? 85 : 100,
                layout.addKey()));
    session
        .handle()
        .execute(
            "INSERT INTO tidemark.store_table VALUES (?, ?, to_regclass(?)) ON CONFLICT DO NOTHING",
            definition.schema(),
            definition.table(),
            layout.sql());
  }

  private boolean isActive(Layout layout) {
    return layout.table().equals(definition.table());
  }

  // While DDL waits for a long reader, every later reader waits behind it.
  private void boundLockWaits() throws SQLException {
    session.execute("SET LOCAL lock_timeout = '10s'");
  }

  private TidemarkException invalid(String cause, String remedy) {
    return ErrorCode.INVALID.because("store \"" + store.name() + "\" " + cause, remedy);
  }
}
