package io.tidemark.cluster.node;

import io.tidemark.cluster.api.Membership;
import io.tidemark.cluster.api.Overview;
import io.tidemark.cluster.queue.ClusterSubscribers;
import io.tidemark.cluster.source.Health;
import io.tidemark.cluster.source.SourceCommand;
import io.tidemark.cluster.store.StoreCommand;
import io.tidemark.cluster.wire.Deadline;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Source;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.definition.ConnectionDefinition;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.queue.Subscription;
import io.tidemark.model.report.QueueStatus;
import io.tidemark.model.report.RequestReport;
import io.tidemark.model.report.SourceStatus;
import io.tidemark.model.report.Status;
import io.tidemark.model.report.StoreOutcome;
import io.tidemark.model.report.StoreStatus;
import io.tidemark.model.report.SubscriberStatus;
import io.tidemark.model.report.VerifyReport;
import io.tidemark.storage.catalog.Verifications;
import io.tidemark.storage.queue.Backlog;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Gathers the status from the actors and the queues. A part that is away shows as failed. */
final class ClusterOverview implements Overview {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final Services services;
  private final Membership membership;

  ClusterOverview(Services services, Membership membership) {
    this.services = services;
    this.membership = membership;
  }

  @Override
  public Status status() {
    Catalog catalog = services.catalogs().current();
    Map<Source, CompletableFuture<SourceCommand.Description>> sources = new LinkedHashMap<>();
    catalog
        .sources()
        .values()
        .forEach(
            source ->
                sources.put(
                    source,
                    services
                        .sources()
                        .askAsync(
                            Identity.of(source),
                            SourceCommand.Description.class,
                            SourceCommand.Describe::new)));
    Map<Store, CompletableFuture<StoreCommand.Standing>> stores = new LinkedHashMap<>();
    catalog
        .stores()
        .values()
        .forEach(
            store ->
                stores.put(
                    store,
                    services
                        .stores()
                        .askAsync(
                            Identity.of(store),
                            StoreCommand.Standing.class,
                            StoreCommand.Describe::new)));
    Queues queues = new Queues(catalog);
    Map<UUID, VerifyReport> verified = new Verifications(services.databases().own()).byStore();
    Deadline deadline = Deadline.in(PATIENCE);
    return new Status(
        sources.entrySet().stream()
            .map(entry -> status(entry.getKey(), answer(entry.getValue(), deadline), queues))
            .toList(),
        stores.entrySet().stream()
            .map(
                entry ->
                    status(entry.getKey(), answer(entry.getValue(), deadline), queues, verified))
            .toList(),
        membership.members());
  }

  @Override
  public List<RequestReport> requests(FeedName feed, long before, int limit) {
    Catalog catalog = services.catalogs().current();
    return services.log(Identity.of(feed, catalog), catalog).before(before, limit).stream()
        .map(request -> RequestReport.of(feed.name(), request))
        .toList();
  }

  private static SourceStatus status(
      Source source, Optional<SourceCommand.Description> answer, Queues queues) {
    Optional<Health> health = answer.map(SourceCommand.Description::health);
    return new SourceStatus(
        source.name(),
        origin(source.definition().origin()),
        answer.map(SourceCommand.Description::state).orElse(SourceStatus.State.RETRYING),
        answer.map(known -> known.pointer().describe()).orElse(Map.of()),
        health.flatMap(Health::observation),
        source.description().sees(),
        health.flatMap(Health::lastLoad),
        answer.flatMap(SourceCommand.Description::nextLoad),
        answer.map(SourceCommand.Description::rowsRead).orElse(0L),
        health.map(Health::problem).orElseGet(ClusterOverview::silent),
        queues.of(Identity.of(source)),
        answer.map(SourceCommand.Description::node).orElse(""));
  }

  private static StoreStatus status(
      Store store,
      Optional<StoreCommand.Standing> answer,
      Queues queues,
      Map<UUID, VerifyReport> verified) {
    Optional<StoreOutcome> outcome = answer.map(StoreCommand.Standing::outcome);
    return new StoreStatus(
        store.name(),
        store.kind(),
        store.definition().schema() + "." + store.definition().table(),
        store.feeds().stream().map(Feed::name).toList(),
        outcome.map(StoreOutcome::state).orElse(StoreOutcome.State.WAITING),
        outcome.map(StoreOutcome::problem).orElseGet(ClusterOverview::silent),
        outcome.map(StoreOutcome::quarantined).orElse(0L),
        queues.of(Identity.of(store)),
        Optional.ofNullable(verified.get(store.generation())),
        answer.map(StoreCommand.Standing::node).orElse(""));
  }

  private static String origin(Origin origin) {
    if (origin instanceof Origin.Table table) {
      return "table " + table.table() + " on " + table.connection();
    } else if (origin instanceof Origin.Query query) {
      return "query on " + query.connection();
    } else if (origin instanceof Origin.FileSet files) {
      return "files " + files.folder() + "/" + files.pattern();
    }
    return "push";
  }

  private static Optional<Problem> silent() {
    return Optional.of(
        new Problem(
            ErrorCode.UNAVAILABLE,
            "It does not answer.",
            "It may be moving to another node; look again shortly."));
  }

  private static <T> Optional<T> answer(CompletableFuture<T> asked, Deadline deadline) {
    return asked
        .thenApply(Optional::of)
        .exceptionally(failure -> Optional.empty())
        .completeOnTimeout(
            Optional.empty(),
            Duration.between(Instant.now(), deadline.at()).toMillis(),
            TimeUnit.MILLISECONDS)
        .join();
  }

  /** Every queue's size and subscribers, with one look into each database. */
  private final class Queues {
    private final Catalog catalog;
    private final Map<UUID, List<Subscription>> subscriptions = services.subscriptions().byFeed();
    private final List<UUID> feeds;
    private final Map<UUID, Backlog> sizes;

    Queues(Catalog catalog) {
      this.catalog = catalog;
      feeds =
          Stream.concat(
                  catalog.sources().values().stream().map(Source::generation),
                  catalog.stores().values().stream().map(Store::generation))
              .toList();
      sizes = new HashMap<>(Backlog.of(services.databases().own(), feeds, 0));
      catalog.stores().values().stream()
          .map(catalog::connection)
          .filter(Optional::isPresent)
          .distinct()
          .forEach(this::addSizes);
    }

    private void addSizes(Optional<ConnectionDefinition> connection) {
      try {
        sizes.putAll(Backlog.of(services.databases().forStores(connection), feeds, 0));
      } catch (TidemarkException away) {
        // The stores in that database report it themselves.
      }
    }

    QueueStatus of(Identity feed) {
      Backlog size = sizes.getOrDefault(feed.generation(), Backlog.NONE);
      List<SubscriberStatus> subscribers =
          subscriptions.getOrDefault(feed.generation(), List.of()).stream()
              .map(
                  subscription ->
                      ClusterSubscribers.status(
                          subscription,
                          position ->
                              position < size.head()
                                  ? services.log(feed, catalog).backlog(position)
                                  : Backlog.NONE))
              .toList();
      return new QueueStatus(size.head(), size.bytes(), subscribers);
    }
  }
}
