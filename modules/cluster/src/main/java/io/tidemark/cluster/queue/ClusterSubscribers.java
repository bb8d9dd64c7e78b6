package io.tidemark.cluster.queue;

import io.tidemark.cluster.api.Sources;
import io.tidemark.cluster.api.Subscribers;
import io.tidemark.cluster.node.Services;
import io.tidemark.cluster.store.StoreCommand;
import io.tidemark.cluster.wire.Deadline;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.cluster.wire.Reply;
import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.queue.Slot;
import io.tidemark.model.queue.Subscription;
import io.tidemark.model.report.SourceStatus;
import io.tidemark.model.report.SubscriberStatus;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.LoadOptions;
import io.tidemark.storage.export.ImageExport;
import io.tidemark.storage.queue.Backlog;
import io.tidemark.storage.queue.RequestLog;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.LongFunction;
import java.util.regex.Pattern;

/** Serves outside subscribers: the queue decides what they get, and this node renders it. */
public final class ClusterSubscribers implements Subscribers {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.-]{0,62}");

  private final Services services;
  private final Sources sources;

  public ClusterSubscribers(Services services, Sources sources) {
    this.services = services;
    this.sources = sources;
  }

  @Override
  public SubscriberStatus subscribe(FeedName feed, String name, boolean init) {
    Catalog catalog = services.catalogs().current();
    Identity identity = outside(feed, name, catalog);
    if (!feed.isSource() && identity.store(catalog).kind() != StoreKind.STANDARD) {
      throw ErrorCode.REFUSED.because(
          feed + " has no change log to subscribe to.",
          "Subscribe to a source or a standard store.");
    }
    Optional<Subscription> known = services.subscriptions().find(identity.generation(), name);
    if (known.map(Subscription::ended).orElse(true)) {
      start(identity, name, init, catalog);
    }
    return subscriber(feed, name);
  }

  private void start(Identity identity, String name, boolean init, Catalog catalog) {
    FeedName feed = identity.feed();
    RequestLog log = services.log(identity, catalog);
    long head = log.head();
    boolean replays =
        init
            && head > 0
            && feed.isSource()
            && !identity.source(catalog).definition().canGiveStock();
    if (replays && log.find(1).isEmpty()) {
      throw ErrorCode.GONE.because(
          "The early requests of " + feed + " are gone, so it cannot give an init.",
          "Subscribe from now, or to a standard store that it feeds.");
    }
    boolean needsOpening = init && head > 0 && !replays;
    services
        .subscriptions()
        .put(
            identity.generation(),
            Subscription.at(
                name, Optional.empty(), replays ? 0 : head, needsOpening, Instant.now()));
    if (!feed.isSource()) {
      services.stores().tell(identity, new StoreCommand.Wake(Optional.empty()));
    } else if (needsOpening && awaitsDemand(identity, catalog)) {
      sources.startLoad(feed.name(), LoadOptions.AUTO);
    }
  }

  /** Whether no load would come by itself to bring a subscriber its init. */
  private boolean awaitsDemand(Identity source, Catalog catalog) {
    return source.source(catalog).definition().schedule().isEmpty()
        && services.describe(source).state() != SourceStatus.State.PAUSED;
  }

  @Override
  public SubscriberStatus subscriber(FeedName feed, String name) {
    Catalog catalog = services.catalogs().current();
    Identity identity = Identity.of(feed, catalog);
    return status(find(identity, name, catalog), services.log(identity, catalog)::backlog);
  }

  /** A subscriber as users see it. {@code backlog} gives what the queue holds after a position. */
  public static SubscriberStatus status(Subscription subscription, LongFunction<Backlog> backlog) {
    Backlog lag = backlog.apply(subscription.position());
    SubscriberStatus.State state =
        subscription.ended()
            ? SubscriberStatus.State.ENDED
            : subscription.awaitsOpening()
                ? SubscriberStatus.State.WAITING
                : SubscriberStatus.State.ACTIVE;
    return new SubscriberStatus(
        subscription.name(),
        subscription.store().isPresent(),
        state,
        subscription.position(),
        lag.requests(),
        lag.rows(),
        lag.oldest());
  }

  @Override
  public CompletionStage<Optional<Fetched>> fetch(
      FeedName feed, String name, Duration wait, Duration lease) {
    Deadline deadline = Deadline.in(wait);
    return CompletableFuture.supplyAsync(
            () -> outside(feed, name, services.catalogs().current()),
            services.threads().bookkeeping())
        .thenCompose(identity -> fetch(identity, name, deadline, lease))
        .thenApply(parcel -> parcel.map(this::rendered));
  }

  private CompletableFuture<Optional<Parcel>> fetch(
      Identity feed, String name, Deadline deadline, Duration lease) {
    return services
        .queues()
        .askAsync(
            feed,
            QueueCommand.Handed.class,
            replyTo -> new QueueCommand.Fetch(name, deadline.hold(), lease, replyTo))
        .thenCompose(
            handed ->
                handed.parcel().isPresent() || deadline.isOver()
                    ? CompletableFuture.completedFuture(handed.parcel())
                    : fetch(feed, name, deadline, lease));
  }

  private Fetched rendered(Parcel parcel) {
    Content content = parcel.request().content();
    return new Fetched(
        parcel.handout(),
        out -> {
          if (content.batch().packages() > 0) {
            byte[] data =
                content.batch().read(parcel.packageNumber() - 1, services.packages()::read);
            new ImageExport(services.databases().forStores(Optional.empty()))
                .jsonLines(content, data, out);
          }
        });
  }

  @Override
  public SubscriberStatus confirm(FeedName feed, String name, long request, int packageNumber) {
    services
        .queues()
        .ask(
            outside(feed, name, services.catalogs().current()),
            Reply.Done.class,
            replyTo -> new QueueCommand.Confirm(name, new Slot(request, packageNumber), replyTo));
    return subscriber(feed, name);
  }

  @Override
  public SubscriberStatus repeat(FeedName feed, String name, long from) {
    Catalog catalog = services.catalogs().current();
    Identity identity = Identity.of(feed, catalog);
    Subscription subscription = find(identity, name, catalog);
    if (from < 1 || services.log(identity, catalog).following(from - 1, 1).isEmpty()) {
      throw ErrorCode.NOT_FOUND.because(
          feed + " has no request " + from + ".", "See tidemark requests " + feed.name() + ".");
    } else if (subscription.store().isPresent()) {
      Store store = catalog.store(name);
      services.tables().of(store, catalog).rewind(identity.generation(), from);
      services.stores().tell(Identity.of(store), new StoreCommand.Wake(Optional.empty()));
    } else {
      services
          .queues()
          .ask(identity, Reply.Done.class, replyTo -> new QueueCommand.Repeat(name, from, replyTo));
    }
    return subscriber(feed, name);
  }

  @Override
  public void unsubscribe(FeedName feed, String name) {
    if (!services
        .subscriptions()
        .remove(outside(feed, name, services.catalogs().current()).generation(), name)) {
      throw DeltaQueue.unknown(feed, name);
    }
  }

  private Subscription find(Identity feed, String name, Catalog catalog) {
    Optional<String> store =
        fedStore(feed, name, catalog).map(fed -> Subscription.idOf(fed.generation()));
    return services
        .subscriptions()
        .find(feed.generation(), name)
        .or(() -> store.flatMap(id -> services.subscriptions().find(feed.generation(), id)))
        .orElseThrow(() -> DeltaQueue.unknown(feed.feed(), name));
  }

  private static Identity outside(FeedName feed, String name, Catalog catalog) {
    if (!NAME.matcher(name).matches()) {
      throw ErrorCode.INVALID.because(
          "That is no name for a subscriber.",
          "Use at most 63 letters, digits, dots, dashes and underscores.");
    }
    return Identity.of(feed, catalog);
  }

  private static Optional<Store> fedStore(Identity feed, String name, Catalog catalog) {
    return catalog.fedBy(feed.generation()).stream()
        .filter(store -> store.name().equals(name))
        .findAny();
  }
}
