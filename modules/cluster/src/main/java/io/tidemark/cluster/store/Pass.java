package io.tidemark.cluster.store;

import io.tidemark.cluster.node.Services;
import io.tidemark.cluster.queue.QueueCommand;
import io.tidemark.cluster.queue.QueueCommand.Due;
import io.tidemark.cluster.wire.Failures;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.report.StoreOutcome;
import io.tidemark.model.request.Delivery;
import io.tidemark.model.request.Request;
import io.tidemark.model.row.Shape;
import io.tidemark.storage.activation.Arrival;
import io.tidemark.storage.queue.RequestLog;
import io.tidemark.storage.store.Position;
import io.tidemark.storage.store.StoreState;
import io.tidemark.storage.store.StoreTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies what a store's queues hold for it. It blocks, and its Ods runs it once at a time. */
final class Pass {
  private static final Logger LOG = LoggerFactory.getLogger(Pass.class);
  // Small requests share a transaction, up to these bounds.
  private static final int RUN_REQUESTS = 500;
  private static final long RUN_ROWS = 20_000;

  /**
   * Where a store stands after a pass.
   *
   * @param state empty if its database could not be read
   * @param failedFeeds those that it is stuck on
   * @param passes whether any of its problems may pass by itself
   */
  record Result(
      Optional<StoreState> state,
      boolean waiting,
      Optional<Problem> problem,
      Set<UUID> failedFeeds,
      boolean passes) {
    static Result failed(Problem problem) {
      return new Result(
          Optional.empty(), false, Optional.of(problem), Set.of(), problem.code().retriable());
    }

    boolean blocks(UUID feed) {
      return state.map(StoreState::paused).orElse(true) || failedFeeds.contains(feed);
    }

    StoreOutcome.State standing() {
      if (state.filter(StoreState::paused).isPresent()) {
        return StoreOutcome.State.PAUSED;
      } else if (problem.isPresent()) {
        return StoreOutcome.State.FAILED;
      }
      return waiting ? StoreOutcome.State.WAITING : StoreOutcome.State.CURRENT;
    }
  }

  private final Identity self;
  private final Services services;
  private final Map<UUID, Problem> problems = new LinkedHashMap<>();
  private final Set<UUID> waitingFor = new HashSet<>();
  private final Set<UUID> historyChecked = new HashSet<>();
  // The entries of the change log that stores downstream may have started on.
  private final Set<UUID> announced = new HashSet<>();
  private Optional<Store> prepared = Optional.empty();

  Pass(Identity self, Services services) {
    this.self = self;
    this.services = services;
  }

  Result run(Predicate<UUID> wanted) {
    Catalog catalog = services.catalogs().current();
    List<Feed> feeds = self.store(catalog).feeds();
    StoreTable table = table(catalog);
    StoreState state = table.state();
    // While a rebuild waited for one feed's stock, the others may have gone on.
    boolean everyFeed = state.rebuilding();
    if (state.rebuilding()) {
      state = rebuild(feeds, state);
    }
    if (state.rebuilding()) {
      return new Result(Optional.of(state), true, Optional.empty(), Set.of(), false);
    }
    for (Feed feed : feeds) {
      if (everyFeed || wanted.test(feed.generation())) {
        try {
          state = drain(feed, state);
          problems.remove(feed.generation());
        } catch (RuntimeException e) {
          Problem problem = Failures.logged(LOG, self + ", reading " + feed.name(), e);
          problems.put(feed.generation(), problem);
          services.activity().failed(self.feed(), problem);
          state = table.state();
        }
      }
    }
    offerStock();
    return new Result(
        Optional.of(state),
        !waitingFor.isEmpty(),
        problems.values().stream().findFirst(),
        Set.copyOf(problems.keySet()),
        problems.values().stream().anyMatch(problem -> problem.code().retriable()));
  }

  /**
   * Applies a request while its feed still writes it, if it is the very next. Giving up costs only
   * time.
   */
  void startEarly(UUID generation, Request coming, BooleanSupplier stillComing) {
    try {
      Catalog catalog = services.catalogs().current();
      Feed feed = self.store(catalog).feed(generation).orElseThrow();
      StoreTable table = table(catalog);
      StoreState state = table.state();
      Due due = take(feed, state, Optional.empty());
      checkHistory(feed, state, due.head());
      boolean isNext = due.isEmpty() && !due.waiting() && due.after() == coming.number() - 1;
      Shape known = catalog.shape(feed.name());
      if (isNext && !state.rebuilding() && known.equals(coming.content().shape())) {
        Arrival arrival = new Arrival(coming, stillComing, log(feed), services.packages());
        publish(() -> table.applyAsItArrives(generation, arrival));
      }
    } catch (RuntimeException e) {
      LOG.debug("{} waits until request {} is complete", self, coming.number(), e);
    }
  }

  /** All feeds' openings go in together, so that readers see the old rows or the new. */
  private StoreState rebuild(List<Feed> feeds, StoreState state) {
    List<Due> dues = feeds.stream().map(feed -> take(feed, state, Optional.empty())).toList();
    return dues.stream().anyMatch(Due::waiting)
        ? state
        : apply(dues.stream().flatMap(due -> due.opening().stream()).toList());
  }

  /** Applies what the feed holds now. What comes meanwhile brings its own wake. */
  private StoreState drain(Feed feed, StoreState before) {
    StoreState state = before;
    Due due = take(feed, state, Optional.empty());
    checkHistory(feed, state, due.head());
    long goal = due.head();
    while (!state.paused()
        && (due.opening().isPresent() || (!due.isEmpty() && due.after() < goal))) {
      boolean opens = due.after() >= due.through();
      Optional<Delivery> opening = due.opening().filter(held -> opens);
      state = opening.isPresent() ? apply(List.of(opening.get())) : applyRun(nextRun(feed, due));
      due = take(feed, state, state.paused() ? Optional.empty() : opening.map(Delivery::batchId));
    }
    if (due.waiting()) {
      waitingFor.add(feed.generation());
    } else {
      waitingFor.remove(feed.generation());
    }
    return state;
  }

  private Due take(Feed feed, StoreState state, Optional<UUID> opened) {
    Optional<Long> position = state.position(feed.generation()).map(Position::number);
    return services
        .queues()
        .ask(
            Identity.of(feed),
            Due.class,
            replyTo -> new QueueCommand.Take(self.generation(), position, opened, replyTo));
  }

  private List<Delivery> nextRun(Feed feed, Due due) {
    List<Delivery> run = new ArrayList<>();
    long rows = 0;
    long limit = Math.min(RUN_REQUESTS, due.through() - due.after());
    for (Request request : log(feed).following(due.after(), (int) limit)) {
      rows += request.rows();
      if (!run.isEmpty() && rows > RUN_ROWS) {
        break;
      }
      run.add(new Delivery(feed.generation(), Delivery.Kind.NEXT, request));
    }
    return run;
  }

  private StoreState applyRun(List<Delivery> run) {
    try {
      return apply(run);
    } catch (TidemarkException e) {
      if (run.size() == 1 || e.problem().code().retriable()) {
        throw e;
      }
      // Halving finds the bad request, and lets all that precedes it through.
      return applyRun(run.subList(0, run.size() / 2));
    }
  }

  // The catalog is read after the deliveries, so the table has every column that they bring.
  private StoreState apply(List<Delivery> deliveries) {
    StoreTable table = table(services.catalogs().current());
    publish(() -> table.apply(deliveries));
    return table.state();
  }

  private void publish(Supplier<List<Request>> applying) {
    List<Request> logged;
    try {
      logged = applying.get();
    } finally {
      announced.forEach(entry -> services.queues().tell(self, new QueueCommand.Over(entry)));
      announced.clear();
    }
    for (Request request : logged) {
      LOG.debug("{}, request {}: {}", self, request.number(), request.selection());
      services.activity().completed(self.feed(), request);
    }
    if (!logged.isEmpty()) {
      services.queues().tell(self, new QueueCommand.Published());
    }
  }

  private void offerStock() {
    if (services.subscriptions().wantStock(self.generation())) {
      Request stock = table(services.catalogs().current()).stock();
      services
          .subscriptions()
          .changeAll(self.generation(), waiting -> waiting.offered(self.generation(), stock));
      services.queues().tell(self, new QueueCommand.Published());
    }
  }

  /** A store in another database can be ahead of a feed that was restored from a backup. */
  private void checkHistory(Feed feed, StoreState state, long head) {
    Optional<Position> position = state.position(feed.generation());
    if (position.isEmpty()) {
      return;
    }
    boolean rewritten =
        feed.name().isSource()
            && !historyChecked.contains(feed.generation())
            && log(feed)
                .find(position.get().number())
                .filter(position.get()::contradicts)
                .isPresent();
    if (position.get().number() > head || rewritten) {
      throw ErrorCode.REFUSED.because(
          self
              + " has applied a request "
              + position.get().number()
              + " that "
              + feed.name()
              + " does not know: its database was restored to an earlier state.",
          "Rebuild the store: tidemark apply FILE --rebuild " + self.feed().name());
    }
    historyChecked.add(feed.generation());
  }

  private RequestLog log(Feed feed) {
    return services.log(Identity.of(feed), services.catalogs().copy());
  }

  private StoreTable table(Catalog catalog) {
    Store store = self.store(catalog);
    StoreTable table =
        services
            .tables()
            .of(
                store,
                catalog,
                entry -> {
                  announced.add(entry.id());
                  services.queues().tell(self, new QueueCommand.Coming(entry));
                });
    if (!prepared.equals(Optional.of(store))) {
      if (prepared.isEmpty()) {
        table.takeOver();
      }
      table.prepare();
      prepared = Optional.of(store);
    }
    return table;
  }
}
