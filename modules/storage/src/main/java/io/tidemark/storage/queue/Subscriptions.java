package io.tidemark.storage.queue;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.model.json.Json;
import io.tidemark.model.queue.Subscription;
import io.tidemark.storage.database.Database;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/** Every queue's subscribers. Each change locks its row, so no copy of one is ever written back. */
public final class Subscriptions {
  private final Database database;

  /** A store that has something to fetch from a feed. */
  public record Lag(UUID store, UUID feed) {}

  public Subscriptions(Database database) {
    this.database = database;
  }

  public List<Subscription> of(UUID feed) {
    return database.call(
        "read the subscribers", handle -> select(handle, "feed = ? ORDER BY id", feed));
  }

  public Optional<Subscription> find(UUID feed, String id) {
    return database.call(
        "read the subscriber",
        handle -> select(handle, "feed = ? AND id = ?", feed, id).stream().findAny());
  }

  public Map<UUID, List<Subscription>> byFeed() {
    return database.call(
        "read the subscribers",
        handle ->
            handle
                .select("SELECT feed, subscription FROM tidemark.subscription ORDER BY id")
                .map(
                    (row, context) ->
                        Map.entry(
                            row.getObject(1, UUID.class),
                            Json.read(row.getString(2), Subscription.class)))
                .collect(
                    Collectors.groupingBy(
                        Map.Entry::getKey,
                        Collectors.mapping(Map.Entry::getValue, Collectors.toList()))));
  }

  public boolean wantStock(UUID feed) {
    return database.call(
        "read the subscribers",
        handle ->
            handle
                .select(
                    "SELECT EXISTS (SELECT FROM tidemark.subscription WHERE feed = ? AND wants_stock)",
                    feed)
                .mapTo(boolean.class)
                .one());
  }

  /** The stores that are behind, as far as Tidemark's own database shows. */
  public List<Lag> lagging() {
    return database.call(
        "read the subscribers",
        handle ->
            handle
                .select(
                    """
            SELECT store, feed FROM tidemark.subscription s
            WHERE store IS NOT NULL AND (opening IS NOT NULL OR NOT wants_stock
              AND position < (SELECT max(number) FROM tidemark.request r WHERE r.feed = s.feed))""")
                .map(
                    (row, context) ->
                        new Lag(row.getObject(1, UUID.class), row.getObject(2, UUID.class)))
                .list());
  }

  /** Changes one subscription, if it exists, and gives its new state. */
  @CanIgnoreReturnValue
  public Optional<Subscription> change(UUID feed, String id, UnaryOperator<Subscription> change) {
    return database.inTransaction(
        "update the subscriber", handle -> change(handle, feed, id, change));
  }

  @CanIgnoreReturnValue
  public static Optional<Subscription> change(
      Handle handle, UUID feed, String id, UnaryOperator<Subscription> change) {
    return select(handle, "feed = ? AND id = ? FOR UPDATE", feed, id).stream()
        .findAny()
        .map(old -> change(handle, feed, old, change));
  }

  public void changeAll(UUID feed, UnaryOperator<Subscription> change) {
    database.transaction("update the subscribers", handle -> changeAll(handle, feed, change));
  }

  public static void changeAll(Handle handle, UUID feed, UnaryOperator<Subscription> change) {
    select(handle, "feed = ? ORDER BY id FOR UPDATE", feed)
        .forEach(old -> change(handle, feed, old, change));
  }

  public void put(UUID feed, Subscription subscription) {
    database.transaction("add the subscriber", handle -> put(handle, feed, subscription));
  }

  public static void put(Handle handle, UUID feed, Subscription subscription) {
    handle
        .createUpdate(
            """
            INSERT INTO tidemark.subscription
            VALUES (:feed, :id, CAST(:store AS uuid), :position, :wants, CAST(:opening AS uuid), CAST(:subscription AS json))
            ON CONFLICT (feed, id) DO UPDATE SET position = excluded.position, wants_stock = excluded.wants_stock,
              opening = excluded.opening, subscription = excluded.subscription""")
        .bind("feed", feed)
        .bind("id", subscription.id())
        .bind("store", subscription.store().map(UUID::toString).orElse(null))
        .bind("position", subscription.position())
        .bind("wants", subscription.need().isPresent())
        .bind(
            "opening",
            subscription.opening().map(opening -> opening.batchId().toString()).orElse(null))
        .bind("subscription", Json.write(subscription))
        .execute();
  }

  /** False if there was no such subscriber. */
  public boolean remove(UUID feed, String id) {
    return database.inTransaction("remove the subscriber", handle -> remove(handle, feed, id));
  }

  @CanIgnoreReturnValue
  public static boolean remove(Handle handle, UUID feed, String id) {
    return handle.execute("DELETE FROM tidemark.subscription WHERE feed = ? AND id = ?", feed, id)
        > 0;
  }

  @CanIgnoreReturnValue
  private static Subscription change(
      Handle handle, UUID feed, Subscription old, UnaryOperator<Subscription> change) {
    Subscription changed = change.apply(old);
    if (!changed.equals(old)) {
      put(handle, feed, changed);
    }
    return changed;
  }

  private static List<Subscription> select(Handle handle, String clause, Object... values) {
    return handle
        .select("SELECT subscription FROM tidemark.subscription WHERE " + clause, values)
        .map((row, context) -> Json.read(row.getString(1), Subscription.class))
        .list();
  }
}
