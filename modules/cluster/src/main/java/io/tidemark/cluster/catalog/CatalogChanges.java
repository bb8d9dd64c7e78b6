package io.tidemark.cluster.catalog;

import com.google.common.collect.Sets;
import io.tidemark.cluster.node.Services;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Source;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.definition.Delta;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.plan.Planner;
import io.tidemark.model.queue.Subscription;
import io.tidemark.model.request.Delivery;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Shape;
import io.tidemark.storage.activation.Mapping;
import io.tidemark.storage.catalog.Retirements;
import io.tidemark.storage.queue.RequestLog;
import io.tidemark.storage.queue.Subscriptions;
import io.tidemark.storage.store.StoreState;
import io.tidemark.storage.store.StoreTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Commits a new catalog together with the subscriptions that follow from it. */
public final class CatalogChanges {
  private final Services services;

  private record Start(UUID feed, Subscription subscription) {}

  public CatalogChanges(Services services) {
    this.services = services;
  }

  /** Lets the stores downstream follow a source that has gained or widened columns. */
  public void followDrift(Identity source, SourceDescription description) {
    Catalog before;
    do {
      before = services.catalogs().current();
    } while (!commit(
        before, Planner.drifted(before, source.source(before).name(), description), () -> {}));
  }

  /**
   * False, with nothing changed, if the catalog is no longer {@code before}.
   *
   * @param lastCheck runs once nothing else can stop the commit, and stops it by throwing
   */
  public boolean commit(Catalog before, Catalog after, Runnable lastCheck) {
    if (after.equals(before)) {
      return true;
    }
    List<Start> starts = new ArrayList<>();
    for (Store store : after.stores().values()) {
      Optional<Store> old = Identity.of(store).findStore(before);
      List<Feed> added =
          store.feeds().stream()
              .filter(feed -> old.flatMap(known -> known.feed(feed.generation())).isEmpty())
              .toList();
      boolean replacesRows =
          old.isEmpty()
              && before.stores().containsKey(store.name())
              && hasRows(before.store(store.name()), before);
      added.forEach(feed -> starts.add(start(store, feed, replacesRows, before, after)));
    }
    return services
        .catalogs()
        .replace(
            before,
            after,
            handle -> {
              Sets.difference(generations(before), generations(after))
                  .forEach(generation -> Retirements.retire(handle, generation));
              starts.forEach(
                  start -> Subscriptions.put(handle, start.feed(), start.subscription()));
              after.stores().values().forEach(store -> followFeeds(handle, store, before, after));
              lastCheck.run();
            });
  }

  private Start start(Store store, Feed feed, boolean replacesRows, Catalog before, Catalog after) {
    Identity identity = Identity.of(feed);
    Optional<SourceDefinition> source =
        feed.name().isSource()
            ? Optional.of(identity.source(after).definition())
            : Optional.empty();
    Optional<RequestLog> log =
        identity.isIn(before) ? Optional.of(services.log(identity, before)) : Optional.empty();
    long head = log.map(RequestLog::head).orElse(0L);
    boolean fromNow =
        feed.startsNow() || source.filter(definition -> !definition.canGiveStock()).isPresent();
    // Files may have been moved away since, so the queue is the better witness while it is whole.
    boolean replays =
        !fromNow
            && !replacesRows
            && source
                .filter(
                    definition ->
                        definition.origin() instanceof Origin.FileSet && !definition.isReplaced())
                .isPresent()
            && log.flatMap(requests -> requests.find(1)).isPresent();
    boolean late = !fromNow && !replays && (head > 0 || replacesRows);
    return new Start(
        feed.generation(),
        Subscription.at(
            store.name(),
            Optional.of(store.generation()),
            replays ? 0 : head,
            late,
            Instant.now()));
  }

  /**
   * Ends the subscriptions of feeds that a store gave up, and orders the values that its changed
   * columns need.
   */
  private static void followFeeds(Handle handle, Store store, Catalog before, Catalog after) {
    String id = Subscription.idOf(store.generation());
    for (Feed old : Identity.of(store).findStore(before).map(Store::feeds).orElse(List.of())) {
      Optional<Feed> feed = store.feed(old.generation());
      if (feed.isEmpty()) {
        Subscriptions.remove(handle, old.generation(), id);
      } else {
        need(store, old, feed.get(), before, after)
            .ifPresent(
                kind ->
                    Subscriptions.change(
                        handle, old.generation(), id, known -> known.needing(kind)));
      }
    }
  }

  private static Optional<Delivery.Kind> need(
      Store store, Feed old, Feed feed, Catalog before, Catalog after) {
    if (sumsOtherSpellings(store, feed, before, after)) {
      return Optional.of(Delivery.Kind.OPENING);
    }
    boolean gained = !old.values().keySet().containsAll(feed.values().keySet());
    return gained && hasOlderRows(feed, after)
        ? Optional.of(Delivery.Kind.COLUMNS)
        : Optional.empty();
  }

  // The real 0.1 was added as 0.1. As a double it would be taken back as 0.10000000149011612.
  private static boolean sumsOtherSpellings(Store store, Feed feed, Catalog before, Catalog after) {
    return !feed.name().isSource()
        && !feed.startsNow()
        && store.keepsFeedsApart()
        && store.summed().stream()
            .flatMap(column -> Mapping.field(feed, column).stream())
            .anyMatch(
                field ->
                    hasType(before.shape(feed.name()), field, ColumnType.REAL)
                        && hasType(after.shape(feed.name()), field, ColumnType.DOUBLE));
  }

  private static boolean hasType(Shape shape, String field, ColumnType type) {
    return shape.typeOf(field).equals(Optional.of(type));
  }

  // A store's change log brings the new values by itself, and so does the next full load.
  private static boolean hasOlderRows(Feed feed, Catalog catalog) {
    if (!feed.name().isSource()) {
      return false;
    }
    SourceDefinition source = catalog.source(feed.name().name()).definition();
    return source.origin() instanceof Origin.Relation
        && source.canGiveStock()
        && !(source.delta() instanceof Delta.Full);
  }

  /** Whether a store's table may hold rows, of this generation or of one that it is to replace. */
  boolean hasRows(Store store, Catalog catalog) {
    StoreTable table = services.tables().of(store, catalog);
    table.prepare();
    StoreState state = table.state();
    return state.head() > 0 || state.rebuilding();
  }

  private static Set<UUID> generations(Catalog catalog) {
    return Stream.concat(
            catalog.sources().values().stream().map(Source::generation),
            catalog.stores().values().stream().map(Store::generation))
        .collect(Collectors.toSet());
  }
}
