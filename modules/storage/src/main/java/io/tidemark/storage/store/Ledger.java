package io.tidemark.storage.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.tidemark.model.definition.StoreDefinition;
import io.tidemark.model.json.Json;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.Shape;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** A store's row in {@code tidemark.store}, as one transaction reads and changes it. */
final class Ledger {
  /** A request of a feed. */
  record FeedRequest(UUID feed, long number) {}

  /**
   * Whose the tables are.
   *
   * @param version of the catalog that last shaped them
   * @param shape the store's at that time
   */
  record Owner(String store, UUID generation, long version, Shape shape) {}

  private record Stored(
      Owner owner, StoreState state, Set<FeedRequest> skipped, Map<UUID, Long> failed) {}

  private final Handle handle;
  private final StoreDefinition definition;

  Owner owner;
  long head;
  boolean paused;
  boolean rebuilding;
  long quarantined;
  final Map<UUID, Progress> feeds = new HashMap<>();
  final Set<FeedRequest> skipped = new HashSet<>();

  /** For each feed, the last request that could not be applied. */
  final Map<UUID, Long> failed = new HashMap<>();

  /** The ledger of a generation that has applied nothing. */
  Ledger(Handle handle, StoreDefinition definition, Owner owner) {
    this.handle = handle;
    this.definition = definition;
    this.owner = owner;
  }

  /** Waits for the store's other writers, and keeps them out until the transaction ends. */
  static Optional<Ledger> lock(Handle handle, StoreDefinition definition) {
    handle.execute("SELECT pg_advisory_xact_lock(?)", lockKey(definition));
    return select(handle, definition, " FOR UPDATE");
  }

  static Optional<Ledger> read(Handle handle, StoreDefinition definition) {
    return select(handle, definition, "");
  }

  /** Ends the sessions that hold the store's lock or wait for it, unless it is soon free. */
  static void evictWriters(Handle handle, StoreDefinition definition) {
    // Short work of a live node, such as a pause or an apply, is left to finish.
    handle.execute(
        """
        DO $$ BEGIN
          SET LOCAL lock_timeout = '2s';
          PERFORM pg_advisory_xact_lock(%1$d);
        EXCEPTION WHEN lock_not_available THEN
          PERFORM pg_terminate_backend(pid, 5000) FROM pg_locks
          WHERE locktype = 'advisory' AND objsubid = 1 AND pid <> pg_backend_pid()
            AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
            AND (CAST(classid AS bigint) << 32 | CAST(objid AS bigint)) = %1$d;
        END $$"""
            .formatted(lockKey(definition)));
  }

  StoreState state() {
    return new StoreState(head, paused, rebuilding, quarantined, feeds);
  }

  void save() {
    handle.execute(
        """
        INSERT INTO tidemark.store (table_schema, table_name, state) VALUES (?, ?, CAST(? AS json))
        ON CONFLICT (table_schema, table_name) DO UPDATE SET state = excluded.state""",
        definition.schema(),
        definition.table(),
        Json.write(new Stored(owner, state(), skipped, failed)));
  }

  /** Removes the row, and all that is kept for its generation. */
  void delete() {
    handle.execute(
        """
        WITH log AS (DELETE FROM tidemark.request WHERE feed = ?),
             history AS (DELETE FROM tidemark.applied WHERE store = ?),
             errors AS (DELETE FROM tidemark.quarantine WHERE store = ?)
        DELETE FROM tidemark.store WHERE table_schema = ? AND table_name = ?""",
        owner.generation(),
        owner.generation(),
        owner.generation(),
        definition.schema(),
        definition.table());
  }

  private static Optional<Ledger> select(Handle handle, StoreDefinition definition, String lock) {
    return handle
        .select(
            "SELECT state FROM tidemark.store WHERE table_schema = ? AND table_name = ?" + lock,
            definition.schema(),
            definition.table())
        .mapTo(String.class)
        .findOne()
        .map(
            json -> {
              Stored stored = Json.read(json, Stored.class);
              Ledger ledger = new Ledger(handle, definition, stored.owner());
              ledger.head = stored.state().head();
              ledger.paused = stored.state().paused();
              ledger.rebuilding = stored.state().rebuilding();
              ledger.quarantined = stored.state().quarantined();
              ledger.feeds.putAll(stored.state().feeds());
              ledger.skipped.addAll(stored.skipped());
              ledger.failed.putAll(stored.failed());
              return ledger;
            });
  }

  private static long lockKey(StoreDefinition definition) {
    String table = PostgresSql.names(List.of(definition.schema(), definition.table()));
    return Hashing.farmHashFingerprint64().hashString(table, UTF_8).asLong();
  }
}
