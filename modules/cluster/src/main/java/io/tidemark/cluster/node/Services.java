package io.tidemark.cluster.node;

import io.tidemark.cluster.api.Activity;
import io.tidemark.cluster.queue.QueueCommand;
import io.tidemark.cluster.source.SourceCommand;
import io.tidemark.cluster.store.StoreCommand;
import io.tidemark.cluster.wire.Entities;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.extract.Extractor;
import io.tidemark.extract.Extractors;
import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Source;
import io.tidemark.storage.catalog.CatalogStore;
import io.tidemark.storage.database.Database;
import io.tidemark.storage.database.Databases;
import io.tidemark.storage.pack.PackageStore;
import io.tidemark.storage.queue.RequestLog;
import io.tidemark.storage.queue.SourceLog;
import io.tidemark.storage.queue.Subscriptions;
import io.tidemark.storage.store.StoreTables;
import java.util.UUID;
import java.util.concurrent.Executor;

/** What the actors and operations of one node share. */
public record Services(
    String node,
    Databases databases,
    CatalogStore catalogs,
    PackageStore packages,
    Subscriptions subscriptions,
    Extractors extractors,
    StoreTables tables,
    Entities<SourceCommand> sources,
    Entities<QueueCommand> queues,
    Entities<StoreCommand> stores,
    Threads threads,
    Activity activity) {

  /** Where blocking work runs. */
  public record Threads(
      Executor reading, Executor applying, Executor bookkeeping, Executor housekeeping) {}

  public SourceLog sourceLog(UUID source) {
    return new SourceLog(databases.own(), source);
  }

  public RequestLog log(Identity feed, Catalog catalog) {
    Database database =
        feed.feed().isSource()
            ? databases.own()
            : databases.forLogs(catalog.connection(feed.store(catalog)));
    return new RequestLog(database, feed.generation());
  }

  public Extractor extractor(Source source, Catalog catalog) {
    return extractors.of(source.definition(), catalog.connection(source));
  }

  public SourceCommand.Description describe(Identity source) {
    return sources.ask(source, SourceCommand.Description.class, SourceCommand.Describe::new);
  }
}
