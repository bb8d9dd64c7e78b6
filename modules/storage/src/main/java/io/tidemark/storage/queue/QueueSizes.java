package io.tidemark.storage.queue;

import io.tidemark.storage.database.Database;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** The size of every queue in one database, read at once. */
public final class QueueSizes {
  public record Size(long head, long bytes) {
    public static final Size NONE = new Size(0, 0);
  }

  private QueueSizes() {}

  public static Map<UUID, Size> in(Database database) {
    return database.inTransaction(
        "read the queues",
        handle -> {
          // It reads every request, which is slower by the index.
          handle.execute("SET LOCAL enable_seqscan = on");
          return handle
              .select("SELECT feed, max(number), sum(bytes) FROM tidemark.request GROUP BY feed")
              .map(
                  (row, context) ->
                      Map.entry(
                          row.getObject(1, UUID.class), new Size(row.getLong(2), row.getLong(3))))
              .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        });
  }
}
