package io.tidemark.storage.pack;

import io.tidemark.model.json.Json;
import io.tidemark.storage.database.Database;
import io.tidemark.storage.queue.RequestLog;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/**
 * Removes the packages that nobody needs. It acts only on facts that stay true once they are, so a
 * node that sweeps with an old view removes less, never more.
 */
public final class PackageSweeper {
  private static final int HOLDS_AT_ONCE = 5_000;

  private final Database database;

  public PackageSweeper(Database database) {
    this.database = database;
  }

  /**
   * Lets go of an owner's batches that belong to trimmed requests, failed attempts, former pointers
   * and confirmed openings.
   *
   * @param settled no attempt up to this one can still commit, and what did is in {@code log}
   * @param oldest the lowest number in {@code log}
   * @param kept the batches of the owner's pointer after attempt {@code settled}
   */
  public void sweep(UUID owner, long settled, RequestLog log, long oldest, Set<UUID> kept) {
    List<UUID> open;
    do {
      open = unclaimed(owner, settled, kept);
      if (!open.isEmpty()) {
        settle(owner, open, log.numbersOf(open));
      }
    } while (open.size() == HOLDS_AT_ONCE);
    database.transaction(
        "remove old packages", handle -> release(handle, owner, "request < ?", oldest));
  }

  /** Lets go of every batch of a generation that has ended. */
  public static void releaseAll(Handle handle, UUID owner) {
    release(handle, owner, "?", true);
  }

  /** Lets go of batches that were written for one look and are named nowhere. */
  public void discard(UUID owner, Collection<UUID> batches) {
    settle(owner, batches, Map.of());
  }

  // An upload may become a request at any time within its day, so it is only claimed, until then.
  private List<UUID> unclaimed(UUID owner, long settled, Set<UUID> spared) {
    return database.call(
        "look for unneeded packages",
        handle ->
            handle
                .createQuery(
                    """
            SELECT batch FROM tidemark.hold h
            WHERE owner = :owner AND request IS NULL AND batch <> ALL (:spared)
              AND (attempt <= :settled OR attempt IS NULL AND (since < now() - interval '1 day'
                OR EXISTS (SELECT FROM tidemark.request r WHERE r.batch = h.batch AND r.rows > 0 AND r.feed = :owner)))
            LIMIT :limit""")
                .bind("owner", owner)
                .bind("settled", settled)
                .bind("limit", HOLDS_AT_ONCE)
                .bindArray("spared", UUID.class, spared)
                .mapTo(UUID.class)
                .list());
  }

  private void settle(UUID owner, Collection<UUID> batches, Map<UUID, Long> requests) {
    database.transaction(
        "remove unneeded packages",
        handle -> {
          handle.execute(
              """
          UPDATE tidemark.hold SET request = claim.value::bigint
          FROM json_each_text(CAST(? AS json)) claim WHERE owner = ? AND batch = claim.key::uuid""",
              Json.write(requests),
              owner);
          release(
              handle,
              owner,
              "request IS NULL AND batch = ANY (?)",
              handle.getConnection().createArrayOf("uuid", batches.toArray()));
        });
  }

  private static void release(Handle handle, UUID owner, String which, Object value) {
    // Owners take turns, or two that share a batch could each see the other's hold and leave it.
    handle.execute("SELECT pg_advisory_xact_lock(hashtextextended('tidemark.hold', 0))");
    handle
        .createUpdate(
            """
            WITH released AS (
              DELETE FROM tidemark.hold h WHERE owner = ? AND %s
                AND NOT EXISTS (SELECT FROM tidemark.subscription s WHERE s.feed = h.owner AND s.opening = h.batch)
              RETURNING batch, owner)
            DELETE FROM tidemark.package p USING released r WHERE p.batch = r.batch
              AND NOT EXISTS (SELECT FROM tidemark.hold o WHERE o.batch = r.batch AND o.owner <> r.owner)"""
                .formatted(which))
        .bind(0, owner)
        .bind(1, (position, statement, context) -> statement.setObject(position, value))
        .execute();
  }
}
