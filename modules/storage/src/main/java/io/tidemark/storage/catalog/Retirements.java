package io.tidemark.storage.catalog;

import io.tidemark.storage.database.Database;
import io.tidemark.storage.pack.PackageSweeper;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** Generations that were dropped or rebuilt, and the removal of what they leave behind. */
public final class Retirements {
  private final Database database;

  public Retirements(Database database) {
    this.database = database;
  }

  public static void retire(Handle handle, UUID generation) {
    handle.execute("INSERT INTO tidemark.retired (generation) VALUES (?)", generation);
    handle.execute("DELETE FROM tidemark.subscription WHERE ? IN (feed, store)", generation);
  }

  /** Work that was under way may write for a while longer, so each is purged again for an hour. */
  public void purge() {
    List<UUID> retired =
        database.call(
            "read what was dropped",
            handle ->
                handle.select("SELECT generation FROM tidemark.retired").mapTo(UUID.class).list());
    for (UUID generation : retired) {
      database.transaction(
          "remove what was dropped",
          handle -> {
            handle
                .createUpdate(
                    """
                WITH requests AS (DELETE FROM tidemark.request WHERE feed = :id),
                  receipts AS (DELETE FROM tidemark.receipt WHERE source = :id),
                  verifications AS (DELETE FROM tidemark.verified WHERE store = :id),
                  events AS (DELETE FROM tidemark.event_journal WHERE persistence_id = :id::text),
                  snapshots AS (DELETE FROM tidemark.snapshot WHERE persistence_id = :id::text)
                DELETE FROM tidemark.retired WHERE generation = :id AND since < now() - interval '1 hour'""")
                .bind("id", generation)
                .execute();
            PackageSweeper.releaseAll(handle, generation);
          });
    }
  }
}
