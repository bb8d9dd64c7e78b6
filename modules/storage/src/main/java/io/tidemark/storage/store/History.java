package io.tidemark.storage.store;

import io.tidemark.model.json.Json;
import io.tidemark.model.request.Request;
import io.tidemark.storage.database.Statements;
import io.tidemark.storage.queue.RequestLog;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** What each entry of a store's change log came from: all that a rollback needs besides images. */
final class History {
  /**
   * The origin of an entry.
   *
   * @param cause the feed's request that it applied, if it can be delivered again
   * @param before what the store had had from each feed until then
   * @param obstacle why it cannot be undone exactly, as the end of "request 3 ..."
   */
  record Origin(
      long number,
      Optional<Ledger.FeedRequest> cause,
      Map<UUID, Progress> before,
      Optional<String> obstacle) {}

  record Entry(Request request, Origin origin) {}

  private final Handle handle;
  private final UUID store;

  History(Handle handle, UUID store) {
    this.handle = handle;
    this.store = store;
  }

  /** Appends to the change log. */
  void append(List<Entry> entries) throws SQLException {
    if (entries.isEmpty()) {
      return;
    }
    RequestLog.append(handle, store, entries.stream().map(Entry::request).toList());
    Statements.update(
        handle,
        """
        INSERT INTO tidemark.applied (store, number, origin)
        SELECT ?, number, CAST(origin AS json) FROM unnest(?, ?) AS entry (number, origin)""",
        store,
        entries.stream().mapToLong(entry -> entry.origin().number()).toArray(),
        entries.stream().map(entry -> Json.write(entry.origin())).toArray(String[]::new));
  }

  /** The retained entries in a range of numbers, in order. */
  List<Entry> between(long first, long last) {
    return handle
        .select(
            """
            SELECT r.request, a.origin
            FROM tidemark.applied AS a JOIN tidemark.request AS r ON r.feed = a.store AND r.number = a.number
            WHERE a.store = ? AND a.number BETWEEN ? AND ? ORDER BY a.number""",
            store,
            first,
            last)
        .map(
            (row, context) ->
                new Entry(
                    Json.read(row.getString(1), Request.class),
                    Json.read(row.getString(2), Origin.class)))
        .list();
  }

  Optional<Entry> find(long number) {
    return between(number, number).stream().findAny();
  }

  void forgetBefore(long oldest) {
    handle.execute("DELETE FROM tidemark.applied WHERE store = ? AND number < ?", store, oldest);
  }
}
