package io.tidemark.storage.catalog;

import static java.util.Objects.requireNonNull;

import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.error.Futures;
import io.tidemark.model.json.Json;
import io.tidemark.storage.database.Database;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;

/** The catalog in the database, and this node's copy of it. */
public final class CatalogStore {
  private final Database database;
  private final Object looking = new Object();
  private final AtomicReference<CompletableFuture<Catalog>> nextLook =
      new AtomicReference<>(new CompletableFuture<>());
  private volatile Catalog copy = Catalog.EMPTY;

  public CatalogStore(Database database) {
    this.database = database;
  }

  /** The catalog as last read, with no call to the database. */
  public Catalog copy() {
    return copy;
  }

  /** The catalog as it is now. Callers that arrive during one look share the next. */
  public Catalog current() {
    CompletableFuture<Catalog> look = requireNonNull(nextLook.get());
    synchronized (looking) {
      if (!look.isDone()) {
        nextLook.set(new CompletableFuture<>());
        look.completeAsync(this::read, Runnable::run);
      }
    }
    return Futures.await(look);
  }

  // The document is read only when its version has changed.
  private Catalog read() {
    Catalog known = copy;
    Optional<Catalog> newer =
        database.call(
            "read the catalog",
            handle ->
                handle
                    .select(
                        "SELECT catalog FROM tidemark.catalog WHERE version <> ?", known.version())
                    .map((row, context) -> Json.read(row.getString(1), Catalog.class))
                    .findOne());
    newer.ifPresent(this::remember);
    return newer.orElse(known);
  }

  /**
   * Replaces the catalog, and runs {@code alongside} in the same transaction.
   *
   * @return false, with nothing done, if the catalog is no longer {@code before}
   */
  public boolean replace(Catalog before, Catalog after, Database.Action alongside) {
    return database.inTransaction(
        "store the catalog",
        handle -> {
          int replaced =
              handle.execute(
                  "UPDATE tidemark.catalog SET version = ?, catalog = CAST(? AS json) WHERE version = ?",
                  after.version(),
                  Json.write(after),
                  before.version());
          if (replaced > 0) {
            alongside.on(handle);
          }
          return replaced > 0;
        });
  }

  private synchronized void remember(Catalog catalog) {
    if (catalog.version() > copy.version()) {
      copy = catalog;
    }
  }
}
