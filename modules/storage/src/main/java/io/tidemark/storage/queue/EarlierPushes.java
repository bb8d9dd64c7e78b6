package io.tidemark.storage.queue;

import io.tidemark.storage.database.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/**
 * What a group of pushes is held against. Its senders all wait for it, so it takes one statement.
 *
 * @param catalog the current version
 * @param byKey those of their idempotency keys that have a receipt
 * @param byBatch those of their batches that a retained request names, with its number
 */
public record EarlierPushes(long catalog, Map<String, Taken> byKey, Map<UUID, Long> byBatch) {
  private static final String QUERY =
      """
      SELECT version, name, digest, request, rows, batch
      FROM tidemark.catalog LEFT JOIN (
        SELECT name, digest, request, rows, CAST(NULL AS uuid) AS batch
        FROM tidemark.receipt WHERE source = :feed AND name = ANY (:keys)
        UNION ALL SELECT NULL, NULL, number, NULL, batch FROM (%s) AS logged) AS found ON true"""
          .formatted(RequestLog.NUMBERS_OF_BATCHES);

  /** The request that a receipt belongs to. */
  public record Taken(String digest, long request, long rows) {}

  static EarlierPushes find(
      Database database, UUID source, Collection<String> keys, Collection<UUID> batches) {
    return database.call(
        "look for repeated pushes",
        handle ->
            handle
                .createQuery(QUERY)
                .bind("feed", source)
                .bindArray("keys", String.class, keys)
                .bindArray("batches", UUID.class, batches)
                .scanResultSet((result, context) -> read(result.get())));
  }

  private static EarlierPushes read(ResultSet row) throws SQLException {
    long catalog = 0;
    Map<String, Taken> byKey = new HashMap<>();
    Map<UUID, Long> byBatch = new HashMap<>();
    while (row.next()) {
      catalog = row.getLong("version");
      String key = row.getString("name");
      UUID batch = row.getObject("batch", UUID.class);
      long request = row.getLong("request");
      if (key != null) {
        byKey.put(key, new Taken(row.getString("digest"), request, row.getLong("rows")));
      } else if (batch != null) {
        byBatch.put(batch, request);
      }
    }
    return new EarlierPushes(catalog, byKey, byBatch);
  }
}
