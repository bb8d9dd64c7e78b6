package io.tidemark.storage.queue;

import io.tidemark.storage.database.Database;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * The requests that a feed retains after some number.
 *
 * @param head the number of the last
 * @param oldest when the first ended
 */
public record Backlog(long head, long requests, long rows, long bytes, Optional<Instant> oldest) {
  public static final Backlog NONE = new Backlog(0, 0, 0, 0, Optional.empty());

  /** Of those feeds that have any in this database. Only the two ends of each are read. */
  public static Map<UUID, Backlog> of(Database database, List<UUID> feeds, long after) {
    return database.call(
        "read the queues",
        handle ->
            handle
                .createQuery(
                    """
                    SELECT f.feed, z.number, z.number - a.number + 1, z.rows_before + z.rows - a.rows_before,
                           z.bytes_before + z.bytes - a.bytes_before, a.ended
                    FROM unnest(:feeds) AS f (feed),
                      LATERAL (SELECT * FROM tidemark.request WHERE feed = f.feed AND number > :after
                               ORDER BY number LIMIT 1) AS a,
                      LATERAL (SELECT * FROM tidemark.request WHERE feed = f.feed ORDER BY number DESC LIMIT 1) AS z""")
                .bindArray("feeds", UUID.class, feeds)
                .bind("after", after)
                .map(
                    (row, context) ->
                        Map.entry(
                            row.getObject(1, UUID.class),
                            new Backlog(
                                row.getLong(2),
                                row.getLong(3),
                                row.getLong(4),
                                row.getLong(5),
                                Optional.of(row.getObject(6, OffsetDateTime.class).toInstant()))))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }
}
