package io.tidemark.storage.quarantine;

import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.json.Json;
import io.tidemark.model.pack.Fault;
import io.tidemark.model.report.QuarantinedRow;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Shape;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/**
 * A row of the error stack.
 *
 * @param fields as text; those that {@code fault} names are not yet valid
 * @param fault empty for a row that only waits behind another
 * @param bad whether it still needs a correction
 */
record HeldRow(
    long id,
    Feed feed,
    long request,
    RecordMode mode,
    Shape shape,
    Map<String, Optional<String>> fields,
    Optional<Fault> fault,
    boolean bad) {
  private record Fields(Map<String, Optional<String>> values) {}

  static List<HeldRow> after(Handle handle, Store store, long id, int limit) {
    return handle
        .createQuery(
            """
            SELECT id, feed, request, mode, shape, jsonb_build_object('values', fields), fault, bad
            FROM tidemark.quarantine WHERE store = :store AND id > :id AND feed = ANY (:feeds)
            ORDER BY id LIMIT :limit""")
        .bind("store", store.generation())
        .bind("id", id)
        .bindArray("feeds", UUID.class, store.feeds().stream().map(Feed::generation).toList())
        .bind("limit", limit)
        .map(
            (row, context) ->
                new HeldRow(
                    row.getLong(1),
                    store.feed(row.getObject(2, UUID.class)).orElseThrow(),
                    row.getLong(3),
                    RecordMode.ofCode(row.getString(4).charAt(0)),
                    Json.read(row.getString(5), Shape.class),
                    Json.read(row.getString(6), Fields.class).values(),
                    Optional.ofNullable(row.getString(7)).map(json -> Json.read(json, Fault.class)),
                    row.getBoolean(8)))
        .list();
  }

  QuarantinedRow report() {
    Map<String, Optional<String>> shown = new LinkedHashMap<>();
    shape.names().forEach(name -> shown.put(name, fields.getOrDefault(name, Optional.empty())));
    fault.ifPresent(f -> f.texts().forEach((name, text) -> shown.put(name, Optional.of(text))));
    String cause =
        fault
            .map(f -> bad ? f.cause() : "it is corrected, and waits to be replayed.")
            .orElse("it follows a quarantined row of its key.");
    String place = fault.map(Fault::place).orElse("request " + request + " of " + feed.name());
    return new QuarantinedRow(id, feed.name(), request, mode.letter(), place, cause, shown);
  }
}
