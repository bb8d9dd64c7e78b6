package io.tidemark.cluster.store;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.cluster.node.Services;
import io.tidemark.cluster.queue.Housekeeping;
import io.tidemark.cluster.wire.Backoff;
import io.tidemark.cluster.wire.Failures;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.cluster.wire.Reply;
import io.tidemark.cluster.wire.Timetable;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.error.Problem;
import io.tidemark.model.report.StoreOutcome;
import io.tidemark.storage.store.StoreState;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one store in step with its feeds, one {@link Pass} at a time. It persists nothing: its
 * position lies beside the rows, and commits with them.
 */
public final class Ods {
  private static final Logger LOG = LoggerFactory.getLogger(Ods.class);

  /** Finds what a lost message left waiting in a database that the Waker does not look into. */
  private static final Duration LOOK_ANYWAY = Duration.ofMinutes(1);

  /** Lets a steady flow of small requests gather, since most of a small pass's cost is fixed. */
  private static final Duration REST = Duration.ofMillis(100);

  private record Rested() implements StoreCommand {}

  private record PassEnded(Pass.Result result) implements StoreCommand {}

  private record EarlyStartEnded(UUID feed) implements StoreCommand {}

  private record VerifyEnded(Reply answer) implements StoreCommand {}

  private record HoldOver(ActorRef<Reply> caller) implements StoreCommand {}

  private final ActorContext<StoreCommand> context;
  private final TimerScheduler<StoreCommand> timers;
  private final Identity self;
  private final Services services;
  private final Pass pass;
  private final Housekeeping housekeeping;
  private final Timetable verifications;
  private final Tickets catchUps = new Tickets();
  private final Tickets verifies = new Tickets();
  private final Set<UUID> dirtyFeeds = new HashSet<>();

  private boolean allDirty = true;
  private boolean busy;
  private Optional<Store> definition = Optional.empty();
  private Optional<Pass.Result> last = Optional.empty();
  private Instant nextLook = Instant.now();
  private boolean retryPlanned;
  private int failures;
  // The early start reads it on its own thread.
  private volatile Optional<UUID> stillComing = Optional.empty();

  public static Behavior<StoreCommand> create(Identity self, Services services) {
    return Behaviors.setup(
        context ->
            Behaviors.withTimers(timers -> new Ods(context, timers, self, services).behavior()));
  }

  private Ods(
      ActorContext<StoreCommand> context,
      TimerScheduler<StoreCommand> timers,
      Identity self,
      Services services) {
    this.context = context;
    this.timers = timers;
    this.self = self;
    this.services = services;
    pass = new Pass(self, services);
    housekeeping = new Housekeeping(self, services);
    verifications = new Timetable(self.generation());
  }

  private Behavior<StoreCommand> behavior() {
    return Behaviors.receive(StoreCommand.class)
        .onMessage(StoreCommand.Tick.class, tick -> tick())
        .onMessage(StoreCommand.Wake.class, this::wake)
        .onMessage(StoreCommand.Coming.class, this::startEarly)
        .onMessage(
            StoreCommand.Over.class,
            over -> {
              if (isStillComing(over.request())) {
                stillComing = Optional.empty();
              }
              return Behaviors.same();
            })
        .onMessage(
            EarlyStartEnded.class,
            ended -> {
              busy = false;

              return wake(new StoreCommand.Wake(Optional.of(ended.feed())));
            })
        .onMessage(StoreCommand.CatchUp.class, this::catchUp)
        .onMessage(
            StoreCommand.Verify.class,
            verify -> {
              verifies.await(verify.id(), verify.replyTo());
              return hold(verify.replyTo(), verify.hold());
            })
        .onMessage(
            StoreCommand.Describe.class,
            describe -> {
              describe.replyTo().tell(standing(busy));
              return advance();
            })
        .onMessage(
            HoldOver.class,
            over -> {
              catchUps.giveUp(over.caller(), standing(true));
              verifies.giveUp(over.caller(), new StoreCommand.Verified(Optional.empty()));
              return Behaviors.same();
            })
        .onMessage(Rested.class, rested -> advance())
        .onMessage(PassEnded.class, ended -> passEnded(ended.result()))
        .onMessage(
            VerifyEnded.class,
            ended -> {
              busy = false;
              verifications.ran(Instant.now());
              verifies.finish(ended.answer());
              return advance();
            })
        .build();
  }

  private Behavior<StoreCommand> tick() {
    Instant now = Instant.now();
    Optional<Store> known = definition;
    definition = self.findStore(services.catalogs().copy());
    allDirty |= now.isAfter(nextLook) || (known.isPresent() && !known.equals(definition));
    verifications.follow(
        definition.flatMap(store -> store.definition().verifySchedule()), Optional.of(now), now);
    definition.ifPresent(
        store ->
            last.flatMap(Pass.Result::state)
                .ifPresent(
                    state ->
                        housekeeping.runIfDue(
                            store.definition().retention(), state.head(), List.of())));
    return advance();
  }

  // A feed that has failed is tried again by the clock, or when somebody asks, not at every wake.
  private Behavior<StoreCommand> wake(StoreCommand.Wake wake) {
    if (wake.feed().isEmpty()) {
      allDirty = true;
    } else if (last.filter(result -> result.blocks(wake.feed().get())).isEmpty()) {
      dirtyFeeds.add(wake.feed().get());
    }
    return advance();
  }

  private Behavior<StoreCommand> startEarly(StoreCommand.Coming coming) {
    if (!busy) {
      UUID id = coming.request().id();
      stillComing = Optional.of(id);
      StoreCommand ended = new EarlyStartEnded(coming.feed());
      inBackground(
          services.threads().applying(),
          () -> {
            pass.startEarly(coming.feed(), coming.request(), () -> isStillComing(id));
            return ended;
          },
          problem -> ended);
    }
    return Behaviors.same();
  }

  private boolean isStillComing(UUID request) {
    return stillComing.equals(Optional.of(request));
  }

  private Behavior<StoreCommand> catchUp(StoreCommand.CatchUp catchUp) {
    if (catchUps.await(catchUp.id(), catchUp.replyTo())) {
      dirtyFeeds.addAll(catchUp.feeds());
      allDirty |= catchUp.feeds().isEmpty();
    }
    return hold(catchUp.replyTo(), catchUp.hold());
  }

  private Behavior<StoreCommand> hold(ActorRef<Reply> caller, Duration hold) {
    timers.startSingleTimer(new HoldOver(caller), hold);
    return advance();
  }

  private Behavior<StoreCommand> passEnded(Pass.Result result) {
    busy = false;
    last = Optional.of(result);
    if (result.problem().isEmpty()) {
      failures = 0;
    } else if (result.passes() && !retryPlanned) {
      // Once only, or the passes of the healthy feeds would put it off for ever.
      retryPlanned = true;
      nextLook = Instant.now().plus(Backoff.after(++failures));
    }
    catchUps.finish(standing(false));
    if (!dirtyFeeds.isEmpty()) {
      timers.startSingleTimer(Rested.class, new Rested(), REST);
    }
    // Between passes, so that a steady flow of requests cannot keep a verification waiting.
    return verifyIfDue() ? Behaviors.same() : advance();
  }

  private Behavior<StoreCommand> advance() {
    if (busy || (timers.isTimerActive(Rested.class) && !catchUps.anyRequested())) {
      return Behaviors.same();
    } else if (!allDirty && dirtyFeeds.isEmpty()) {
      verifyIfDue();
      return Behaviors.same();
    }
    Set<UUID> feeds = Set.copyOf(dirtyFeeds);
    Predicate<UUID> wanted = allDirty ? feed -> true : feeds::contains;
    if (allDirty) {
      nextLook = Instant.now().plus(LOOK_ANYWAY);
      retryPlanned = false;
    }
    allDirty = false;
    dirtyFeeds.clear();
    catchUps.start();
    inBackground(
        services.threads().applying(),
        () -> new PassEnded(pass.run(wanted)),
        problem -> new PassEnded(Pass.Result.failed(problem)));
    return Behaviors.same();
  }

  // The store stands still meanwhile, so that it cannot pass the stock that it is held against.
  @CanIgnoreReturnValue
  private boolean verifyIfDue() {
    if (!verifies.anyRequested() && verifications.due().filter(Instant.now()::isAfter).isEmpty()) {
      return false;
    }
    verifies.start();
    inBackground(
        services.threads().reading(),
        () ->
            new VerifyEnded(
                new StoreCommand.Verified(Optional.of(new Verification(self, services).run()))),
        problem -> new VerifyEnded(new Reply.Refusal(problem)));
    return true;
  }

  private void inBackground(
      Executor threads, Supplier<StoreCommand> work, Function<Problem, StoreCommand> failed) {
    busy = true;
    context.pipeToSelf(
        CompletableFuture.supplyAsync(work, threads),
        (result, failure) ->
            failure == null
                ? result
                : failed.apply(Failures.logged(LOG, self.toString(), failure)));
  }

  private StoreCommand.Standing standing(boolean applying) {
    StoreOutcome.State state =
        applying
            ? StoreOutcome.State.APPLYING
            : last.map(Pass.Result::standing).orElse(StoreOutcome.State.APPLYING);
    long quarantined = last.flatMap(Pass.Result::state).map(StoreState::quarantined).orElse(0L);
    return new StoreCommand.Standing(
        new StoreOutcome(
            self.feed().name(), state, quarantined, last.flatMap(Pass.Result::problem)),
        services.node());
  }
}
