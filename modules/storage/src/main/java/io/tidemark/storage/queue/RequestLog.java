package io.tidemark.storage.queue;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.json.Json;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.request.Request;
import io.tidemark.storage.database.Database;
import io.tidemark.storage.database.Statements;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/**
 * The retained requests of one source or store. A source's are in Tidemark's own database. A
 * store's are its change log, and lie beside its rows so that both commit together.
 */
public final class RequestLog {
  // By batch first: while statistics lag behind, the planner would walk the feed's whole log.
  static final String NUMBERS_OF_BATCHES =
      """
      WITH named AS MATERIALIZED (
        SELECT feed, batch, number FROM tidemark.request WHERE rows > 0 AND batch = ANY (:batches))
      SELECT batch, max(number) AS number FROM named WHERE feed = :feed GROUP BY batch""";

  private final Database database;
  private final UUID feed;

  public RequestLog(Database database, UUID feed) {
    this.database = database;
    this.feed = feed;
  }

  /**
   * Adds consecutive requests in the caller's transaction, unless the log has come that far.
   *
   * @return whether it did
   */
  @CanIgnoreReturnValue
  public static boolean append(Handle handle, UUID feed, List<Request> requests)
      throws SQLException {
    // By the last request, which always takes the index. For EXISTS the planner may bet on a scan.
    String sql =
        """
        INSERT INTO tidemark.request (feed, number, batch, rows, bytes, ended, request, rows_before, bytes_before)
        SELECT ?, r.number, CAST(batch AS uuid), r.rows, r.bytes, to_timestamp(CAST(ended AS float8) / 1000),
               CAST(request AS json), coalesce(last.rows, 0) + sum(r.rows) OVER run - r.rows,
               coalesce(last.bytes, 0) + sum(r.bytes) OVER run - r.bytes
        FROM unnest(?, ?, ?, ?, ?, ?) WITH ORDINALITY AS r (number, batch, rows, bytes, ended, request, place)
        LEFT JOIN (SELECT number, rows_before + rows AS rows, bytes_before + bytes AS bytes
                   FROM tidemark.request WHERE feed = ? ORDER BY number DESC LIMIT 1) AS last ON true
        WHERE coalesce(last.number, 0) < ?
        WINDOW run AS (ORDER BY place)
        ON CONFLICT DO NOTHING""";
    List<Batch> batches = requests.stream().map(request -> request.content().batch()).toList();
    return Statements.update(
            handle,
            sql,
            feed,
            requests.stream().mapToLong(Request::number).toArray(),
            batches.stream().map(batch -> batch.id().toString()).toArray(String[]::new),
            batches.stream().mapToLong(Batch::rows).toArray(),
            batches.stream().mapToLong(Batch::bytes).toArray(),
            requests.stream().mapToLong(request -> request.ended().toEpochMilli()).toArray(),
            requests.stream().map(Json::write).toArray(String[]::new),
            feed,
            requests.get(0).number())
        > 0;
  }

  /** The highest number, or 0. The latest request is never trimmed. */
  public long head() {
    return database.call(
        "read the queue",
        handle ->
            handle
                .select(
                    "SELECT coalesce(max(number), 0) FROM tidemark.request WHERE feed = ?", feed)
                .mapTo(long.class)
                .one());
  }

  public Optional<Request> find(long number) {
    return select("number = ? LIMIT ?", number, 1).stream().findAny();
  }

  /** The first retained requests after {@code number}, in order. */
  public List<Request> after(long number, int limit) {
    return database.call("read the queue", handle -> after(handle, feed, number, limit));
  }

  /** The same, in the caller's transaction. */
  public static List<Request> after(Handle handle, UUID feed, long number, int limit) {
    return select(handle, feed, "number > ? ORDER BY number LIMIT ?", number, limit);
  }

  /** Like {@link #after}, but refuses if the very next request is no longer retained. */
  public List<Request> following(long position, int limit) {
    List<Request> requests = after(position, limit);
    if (!requests.isEmpty() && requests.get(0).number() != position + 1) {
      throw ErrorCode.GONE.because(
          "Request "
              + (position + 1)
              + " is no longer retained; the oldest is "
              + requests.get(0).number()
              + ".",
          "Start over: rebuild the store (tidemark apply FILE --rebuild STORE), or subscribe again with an init.");
    }
    return requests;
  }

  /** The last retained requests before {@code number}, newest first. */
  public List<Request> before(long number, int limit) {
    return select("number < ? ORDER BY number DESC LIMIT ?", number, limit);
  }

  /** What is retained after a request. */
  public Backlog backlog(long after) {
    return Backlog.of(database, List.of(feed), after).getOrDefault(feed, Backlog.NONE);
  }

  /** For those of the batches that a retained request names, its number. */
  public Map<UUID, Long> numbersOf(Collection<UUID> batches) {
    return database.call(
        "read the queue",
        handle ->
            handle
                .createQuery(NUMBERS_OF_BATCHES)
                .bind("feed", feed)
                .bindArray("batches", UUID.class, batches)
                .map((row, context) -> Map.entry(row.getObject(1, UUID.class), row.getLong(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }

  /**
   * Removes the oldest requests, as far as they are at most {@code confirmed} and have been kept
   * for {@code retention}.
   *
   * @return the lowest number that is still there, or 0
   */
  public long trim(long confirmed, Duration retention) {
    return database.call(
        "trim the queue",
        handle -> {
          handle
              .createUpdate(
                  """
              DELETE FROM tidemark.request WHERE feed = :feed AND number < least(
                :confirmed + 1,
                (SELECT max(number) FROM tidemark.request WHERE feed = :feed),
                (SELECT min(number) FROM tidemark.request
                 WHERE feed = :feed AND ended > now() - make_interval(secs => :seconds)))""")
              .bind("feed", feed)
              .bind("confirmed", confirmed)
              .bind("seconds", retention.toSeconds())
              .execute();
          return handle
              .select("SELECT coalesce(min(number), 0) FROM tidemark.request WHERE feed = ?", feed)
              .mapTo(long.class)
              .one();
        });
  }

  private List<Request> select(String clause, long number, int limit) {
    return database.call("read the queue", handle -> select(handle, feed, clause, number, limit));
  }

  private static List<Request> select(
      Handle handle, UUID feed, String clause, long number, int limit) {
    return handle
        .select(
            "SELECT request FROM tidemark.request WHERE feed = ? AND " + clause,
            feed,
            number,
            limit)
        .map((row, context) -> Json.read(row.getString(1), Request.class))
        .list();
  }
}
