package io.tidemark.cluster.store;

import io.tidemark.cluster.api.Sources;
import io.tidemark.cluster.api.Stores;
import io.tidemark.cluster.node.Services;
import io.tidemark.cluster.queue.QueueCommand;
import io.tidemark.cluster.wire.Deadline;
import io.tidemark.cluster.wire.Entities;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.queue.Subscription;
import io.tidemark.model.report.QuarantinedRow;
import io.tidemark.model.report.RequestReport;
import io.tidemark.model.report.RowQuery;
import io.tidemark.model.report.StoreOutcome;
import io.tidemark.model.report.VerifyReport;
import io.tidemark.model.request.Delivery;
import io.tidemark.model.request.LoadOptions;
import io.tidemark.model.request.Request;
import io.tidemark.storage.catalog.Verifications;
import io.tidemark.storage.store.StoreState;
import io.tidemark.storage.store.StoreTable;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Works on a store's table from the calling node, which the store's lock makes safe, and then lets
 * its Ods know.
 */
public final class ClusterStores implements Stores {
  private static final Duration AS_LONG_AS_IT_TAKES = Duration.ofDays(7);

  private final Services services;
  private final Downstream downstream;
  private final Sources sources;

  public ClusterStores(Services services, Downstream downstream, Sources sources) {
    this.services = services;
    this.downstream = downstream;
    this.sources = sources;
  }

  @Override
  public List<StoreOutcome> awaitDownstream(FeedName feed, Duration wait) {
    Identity origin = Identity.of(feed, services.catalogs().current());
    Deadline deadline = Deadline.in(wait);
    List<StoreOutcome> outcomes = new ArrayList<>();
    if (!feed.isSource()) {
      outcomes.add(downstream.catchUp(origin, UUID.randomUUID(), Set.of(), deadline));
    }
    outcomes.addAll(downstream.await(origin, UUID.randomUUID(), deadline));
    return outcomes;
  }

  @Override
  public void show(String store, RowQuery query, OutputStream out) {
    table(store).show(query, out);
  }

  @Override
  public void pause(String store) {
    table(store).pause();
    changed(store);
  }

  @Override
  public void resume(String store, List<Long> skip) {
    table(store).resume(skip);
    changed(store);
  }

  @Override
  public RequestReport rollback(String store, long to) {
    Catalog catalog = services.catalogs().current();
    Store applied = catalog.store(store);
    Request compensation =
        table(store)
            .rollback(
                to,
                (feed, request) ->
                    applied
                        .feed(feed)
                        .flatMap(known -> services.log(Identity.of(known), catalog).find(request))
                        .isPresent());
    changed(store);
    return RequestReport.of(store, compensation);
  }

  @Override
  public VerifyReport verify(String store, boolean repair) {
    Store applied = services.catalogs().current().store(store);
    VerifyReport found = compare(applied);
    if (!repair || found.differences() == 0) {
      return found;
    }
    repair(applied);
    VerifyReport mended =
        new VerifyReport(
            store,
            Instant.now(),
            found.missing(),
            found.extra(),
            found.different(),
            found.examples(),
            true);
    new Verifications(services.databases().own()).record(applied.generation(), mended);
    return mended;
  }

  private VerifyReport compare(Store store) {
    UUID id = UUID.randomUUID();
    Optional<VerifyReport> report;
    do {
      report =
          services
              .stores()
              .ask(
                  Identity.of(store),
                  StoreCommand.Verified.class,
                  replyTo -> new StoreCommand.Verify(id, Entities.LONGEST_HOLD, replyTo))
              .report();
    } while (report.isEmpty());
    return report.get();
  }

  /** A repair is an opening. It rides on a load, so that the fingerprints know what it brought. */
  private void repair(Store store) {
    StoreState state = table(store.name()).state();
    if (state.paused()) {
      throw ErrorCode.REFUSED.because(
          "Store \"" + store.name() + "\" is paused, so it cannot be repaired.",
          "Run tidemark resume store " + store.name() + " first.");
    }
    if (!store.keepsFeedsApart()) {
      throw ErrorCode.REFUSED.because(
          "Store \""
              + store.name()
              + "\" differs from its feeds, and cannot tell their rows apart to repair them.",
          "Rebuild it: tidemark apply FILE --rebuild " + store.name());
    }
    Deadline deadline = Deadline.in(AS_LONG_AS_IT_TAKES);
    for (Feed feed : store.feeds()) {
      if (state.position(feed.generation()).isPresent()) {
        services
            .subscriptions()
            .change(
                feed.generation(),
                Subscription.idOf(store.generation()),
                known -> known.needing(Delivery.Kind.OPENING));
        if (feed.name().isSource()) {
          String source = feed.name().name();
          throwIf(
              sources
                  .followLoad(
                      source, sources.startLoad(source, LoadOptions.AUTO), AS_LONG_AS_IT_TAKES)
                  .problem());
        }
      }
    }
    downstream.afterStock(store, deadline).ifPresent(outcome -> throwIf(outcome.problem()));
    throwIf(awaitDownstream(FeedName.store(store.name()), AS_LONG_AS_IT_TAKES).get(0).problem());
  }

  private static void throwIf(Optional<Problem> problem) {
    if (problem.isPresent()) {
      throw problem.get().exception();
    }
  }

  @Override
  public List<QuarantinedRow> errors(String store, long afterId, int limit) {
    return table(store).errors(afterId, limit);
  }

  @Override
  public QuarantinedRow correct(String store, long id, Map<String, Optional<String>> fields) {
    return table(store).correct(id, fields);
  }

  @Override
  public long replay(String store) {
    long replayed = table(store).replay().rows();
    changed(store);
    return replayed;
  }

  @Override
  public long discard(String store, List<Long> ids) {
    long discarded = table(store).discard(ids);
    changed(store);
    return discarded;
  }

  private void changed(String store) {
    Identity identity = Identity.of(services.catalogs().copy().store(store));
    services.queues().tell(identity, new QueueCommand.Published());
    downstream.catchUp(identity, UUID.randomUUID(), Set.of(), Deadline.in(Entities.LONGEST_HOLD));
  }

  private StoreTable table(String store) {
    Catalog catalog = services.catalogs().current();
    return services.tables().of(catalog.store(store), catalog);
  }
}
