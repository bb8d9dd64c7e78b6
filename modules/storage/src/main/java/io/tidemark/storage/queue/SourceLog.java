package io.tidemark.storage.queue;

import io.tidemark.model.json.Json;
import io.tidemark.model.request.Completion;
import io.tidemark.model.request.Receipt;
import io.tidemark.model.request.Request;
import io.tidemark.storage.database.Database;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** What one source has made visible: its requests, and the files and pushes that they came from. */
public final class SourceLog {
  /** How long a push's idempotency key is remembered. */
  public static final Duration KEY_LIFETIME = Duration.ofDays(90);

  private static final String PUBLISHING = "queue the request";

  private final Database database;
  private final UUID source;

  public SourceLog(Database database, UUID source) {
    this.database = database;
    this.source = source;
  }

  /** Makes consecutive completions visible, all or none. Doing it again changes nothing. */
  public void publish(List<Completion> completions) {
    List<Request> requests = completions.stream().map(Completion::request).toList();
    if (completions.stream().allMatch(SourceLog::isBare)) {
      // One statement needs no transaction, which spares a round trip.
      database.call(PUBLISHING, handle -> RequestLog.append(handle, source, requests));
      return;
    }
    database.transaction(
        PUBLISHING,
        handle -> {
          if (RequestLog.append(handle, source, requests)) {
            record(handle, completions);
            completions.stream()
                .flatMap(completion -> completion.opening().stream())
                .forEach(
                    stock ->
                        Subscriptions.changeAll(
                            handle, source, waiting -> waiting.offered(source, stock)));
          }
        });
  }

  /** Every receipt, oldest first. */
  public List<Receipt> receipts() {
    return database.call(
        "read the known files",
        handle ->
            handle
                .select(
                    "SELECT name, digest FROM tidemark.receipt WHERE source = ? ORDER BY request, place",
                    source)
                .map((row, context) -> new Receipt(row.getString(1), row.getString(2)))
                .list());
  }

  public EarlierPushes earlierPushes(Collection<String> keys, Collection<UUID> batches) {
    return EarlierPushes.find(database, source, keys, batches);
  }

  public void forgetOldKeys() {
    database.call(
        "forget old idempotency keys",
        handle ->
            handle.execute(
                "DELETE FROM tidemark.receipt WHERE source = ? AND taken < now() - make_interval(secs => ?)",
                source,
                KEY_LIFETIME.toSeconds()));
  }

  private static boolean isBare(Completion completion) {
    return completion.receipts().isEmpty()
        && completion.stock().isEmpty()
        && completion.request().content().replaces().isEmpty();
  }

  private void record(Handle handle, List<Completion> completions) {
    record Entry(String name, String digest, long request, int place, long rows) {}
    List<Entry> entries = new ArrayList<>();
    for (Completion completion : completions) {
      Request request = completion.request();
      if (request.content().replacesAll()) {
        // The stores now hold these files and no others.
        handle.execute("DELETE FROM tidemark.receipt WHERE source = ?", source);
      }
      completion
          .receipts()
          .forEach(
              receipt ->
                  entries.add(
                      new Entry(
                          receipt.name(),
                          receipt.digest(),
                          request.number(),
                          entries.size(),
                          request.rows())));
    }
    if (!entries.isEmpty()) {
      handle.execute(
          """
          INSERT INTO tidemark.receipt (source, name, digest, request, place, rows)
          SELECT ?, e.* FROM json_to_recordset(CAST(? AS json))
            AS e (name text, digest text, request bigint, place integer, rows bigint)
          ON CONFLICT (source, name) DO UPDATE SET digest = excluded.digest, request = excluded.request,
            place = excluded.place, rows = excluded.rows, taken = excluded.taken""",
          source,
          Json.write(entries));
    }
  }
}
