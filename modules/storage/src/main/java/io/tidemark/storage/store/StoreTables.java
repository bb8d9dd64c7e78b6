package io.tidemark.storage.store;

import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.request.Request;
import io.tidemark.storage.database.Database;
import io.tidemark.storage.database.Databases;
import io.tidemark.storage.pack.PackageStore;
import java.util.function.Consumer;

/** The way to every store's rows. */
public final class StoreTables {
  private final Databases databases;
  private final PackageStore packages;

  public StoreTables(Databases databases, PackageStore packages) {
    this.databases = databases;
    this.packages = packages;
  }

  /** Connects to the store's database, if nothing has yet. */
  public StoreTable of(Store store, Catalog catalog) {
    return of(store, catalog, entry -> {});
  }

  /** {@code coming} hears of a large entry of the change log before it commits, if it ever does. */
  public StoreTable of(Store store, Catalog catalog, Consumer<Request> coming) {
    Database database = databases.forStores(catalog.connection(store));
    return new StoreTable(new StoreContext(store, catalog, database, packages, coming));
  }
}
