package io.tidemark.storage.store;

import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.checksum.ChecksumSql;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Request;
import io.tidemark.model.row.RecordMode;
import io.tidemark.storage.activation.Arrival;
import io.tidemark.storage.activation.Layout;
import io.tidemark.storage.activation.PackagedImages;
import io.tidemark.storage.activation.Session;
import io.tidemark.storage.database.Database;
import io.tidemark.storage.pack.PackageStore;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A store, and what work on it needs.
 *
 * @param coming hears of a large entry of the change log while that is still being written
 */
record StoreContext(
    Store store,
    Catalog catalog,
    Database database,
    PackageStore packages,
    Consumer<Request> coming) {
  PackagedImages images(Content content) {
    return PackagedImages.of(content, packages);
  }

  /** The same, or those of the arrival if there is one. */
  PackagedImages images(Content content, Optional<Arrival> arrival) {
    return arrival.isPresent() ? arrival.get() : images(content);
  }

  boolean sendsBeforeImages(Feed feed) {
    return feed.name().isSource()
        && catalog.source(feed.name().name()).definition().images().contains(RecordMode.BEFORE);
  }

  /** Empty where checksums cannot show that a feed's rows are right. */
  Optional<ChecksumSql> checksumSql(Feed feed) {
    return Layout.active(store)
        .flatMap(layout -> ChecksumSql.of(store, feed, catalog.shape(feed.name()), layout.shape()));
  }

  /** Completes "Could not ...". */
  String doing(String verb) {
    return verb + " store \"" + store.name() + "\"";
  }

  TidemarkException refusal(String cause, String remedy) {
    return ErrorCode.REFUSED.because("store \"" + store.name() + "\" " + cause, remedy);
  }

  String rebuildRemedy() {
    return "Rebuild it: tidemark apply FILE --rebuild " + store.name();
  }

  /** The store's ledger, with the tables as this snapshot has them, for work that only reads. */
  Ledger snapshot(Session session) throws SQLException {
    // Lock before the snapshot is taken: a table that is rewritten looks empty to older ones.
    session.execute(
        "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; LOCK %s IN ACCESS SHARE MODE"
            .formatted(Layout.all(store).get(0).sql()));
    return Ledger.read(session.handle(), store.definition())
        .filter(ledger -> ledger.owner.generation().equals(store.generation()))
        .filter(ledger -> !ledger.rebuilding && ledger.owner.shape().equals(store.shape()))
        .orElseThrow(this::changing);
  }

  TidemarkException changing() {
    return ErrorCode.BUSY.because(
        "store \"" + store.name() + "\" is being rebuilt or changed.",
        "Load its sources, then try again.");
  }
}
