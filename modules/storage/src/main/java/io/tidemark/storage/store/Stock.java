package io.tidemark.storage.store;

import io.tidemark.model.catalog.Store;
import io.tidemark.model.pack.BatchWriter;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Request;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.selection.Selection;
import io.tidemark.storage.activation.Layout;
import io.tidemark.storage.activation.Session;
import java.sql.SQLException;
import java.time.Instant;
import java.util.OptionalLong;
import java.util.UUID;

/** Reads a store's rows as an opening for a subscriber of its change log. */
final class Stock {
  private Stock() {}

  static Request read(StoreContext context, Session session, String where) throws SQLException {
    Store store = context.store();
    Instant began = Instant.now();
    Layout layout =
        Layout.active(store)
            .orElseThrow(() -> context.refusal("has no active table.", "Use a standard store."));
    long head = context.snapshot(session).head;
    UUID id =
        new History(session.handle(), store.generation())
            .find(head)
            .map(entry -> entry.request().id())
            .orElse(Position.UNKNOWN);
    BatchWriter batch =
        new BatchWriter(context.packages().of(store.generation(), OptionalLong.empty()));
    session.stream(
        "SELECT %s FROM %s WHERE %s"
            .formatted(PostgresSql.names(layout.shape().names()), layout.sql(), where),
        row -> batch.add(RecordMode.NEW, row));
    Content content =
        Content.stock(batch.finish(), layout.shape(), Content.Keys.UNIQUE, Selection.ALL);
    return new Request(
        id,
        head,
        UpdateMode.INIT.toString(),
        Selection.ALL.toString(),
        content,
        began,
        Instant.now());
  }
}
