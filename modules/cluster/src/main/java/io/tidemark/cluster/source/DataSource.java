package io.tidemark.cluster.source;

import static java.util.Objects.requireNonNull;

import io.tidemark.cluster.node.Services;
import io.tidemark.cluster.queue.Housekeeping;
import io.tidemark.cluster.queue.QueueCommand;
import io.tidemark.cluster.source.SourceCommand.AcceptPush;
import io.tidemark.cluster.source.SourceCommand.FollowLoad;
import io.tidemark.cluster.source.SourceCommand.SetPointer;
import io.tidemark.cluster.source.SourceCommand.StartLoad;
import io.tidemark.cluster.wire.Backoff;
import io.tidemark.cluster.wire.Failures;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.cluster.wire.Reply;
import io.tidemark.cluster.wire.Timetable;
import io.tidemark.model.catalog.Source;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.report.SourceStatus;
import io.tidemark.model.request.Completion;
import io.tidemark.model.request.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;
import org.apache.pekko.persistence.typed.PersistenceId;
import org.apache.pekko.persistence.typed.RecoveryCompleted;
import org.apache.pekko.persistence.typed.javadsl.CommandHandler;
import org.apache.pekko.persistence.typed.javadsl.Effect;
import org.apache.pekko.persistence.typed.javadsl.EventHandler;
import org.apache.pekko.persistence.typed.javadsl.EventSourcedBehavior;
import org.apache.pekko.persistence.typed.javadsl.RetentionCriteria;
import org.apache.pekko.persistence.typed.javadsl.SignalHandler;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Owns one source's pointer and request numbers. It does one thing at a time: it extracts, or
 * checks pushes, or publishes what it has committed. {@link #advance} picks the next.
 */
public final class DataSource
    extends EventSourcedBehavior<SourceCommand, SourceEvent, SourceState> {
  private static final Logger LOG = LoggerFactory.getLogger(DataSource.class);
  private static final int MOST_OPEN_LOADS = 32;

  private record Advance() implements SourceCommand {}

  private record Published(boolean done) implements SourceCommand {}

  private record Worker(Attempt attempt, ActorRef<ExtractionWorker.Abort> actor) {}

  private final ActorContext<SourceCommand> context;
  private final TimerScheduler<SourceCommand> timers;
  private final Identity self;
  private final Services services;
  private final Timetable timetable;
  private final Housekeeping housekeeping;
  private final WaitingPushes pushes;
  private final Followers followers;
  private Optional<Source> definition = Optional.empty();
  private Optional<Health> idlePoll = Optional.empty();
  private @Nullable Worker worker;
  private boolean busy;
  private long published;

  public static Behavior<SourceCommand> create(Identity self, Services services) {
    // A persist that failed may have committed. So the actor stops, and the next message starts one
    // that reads the truth from the journal, at a new address that no late outcome reaches.
    return Behaviors.setup(
        context -> Behaviors.withTimers(timers -> new DataSource(context, timers, self, services)));
  }

  private DataSource(
      ActorContext<SourceCommand> context,
      TimerScheduler<SourceCommand> timers,
      Identity self,
      Services services) {
    super(PersistenceId.ofUniqueId(self.generation().toString()));
    this.context = context;
    this.timers = timers;
    this.self = self;
    this.services = services;
    ActorRef<SourceCommand> address = context.getSelf();
    pushes = new WaitingPushes(self, () -> address.tell(new Advance()));
    followers = new Followers(timers);
    timetable = new Timetable(self.generation());
    housekeeping = new Housekeeping(self, services);
  }

  @Override
  public SourceState emptyState() {
    return SourceState.NEW;
  }

  @Override
  public EventHandler<SourceState, SourceEvent> eventHandler() {
    return SourceState::after;
  }

  @Override
  public RetentionCriteria retentionCriteria() {
    return RetentionCriteria.snapshotEvery(100, 1).withDeleteEventsOnSnapshot();
  }

  @Override
  public SignalHandler<SourceState> signalHandler() {
    return newSignalHandlerBuilder()
        .onSignal(
            RecoveryCompleted.instance(), state -> context.getSelf().tell(new SourceCommand.Wake()))
        .build();
  }

  @Override
  public CommandHandler<SourceCommand, SourceEvent, SourceState> commandHandler() {
    return newCommandHandlerBuilder()
        .forAnyState()
        .onCommand(SourceCommand.Wake.class, (state, wake) -> wake(state))
        .onCommand(StartLoad.class, this::startLoad)
        .onCommand(FollowLoad.class, this::follow)
        .onCommand(
            AcceptPush.class,
            (state, push) -> {
              pushes.add(push, state.paused());
              return proceed();
            })
        .onCommand(SourceCommand.Cancel.class, (state, cancel) -> cancel(cancel.replyTo()))
        .onCommand(
            SourceCommand.Pause.class,
            (state, pause) -> persist(new SourceEvent.Paused(), pause.replyTo()))
        .onCommand(
            SourceCommand.Resume.class,
            (state, resume) -> persist(new SourceEvent.Resumed(), resume.replyTo()))
        .onCommand(SetPointer.class, this::setPointer)
        .onCommand(
            SourceCommand.Describe.class,
            (state, describe) -> Effect().reply(describe.replyTo(), describe(state)))
        .onCommand(Attempt.Outcome.class, this::attemptEnded)
        .onCommand(PushGroup.class, (state, group) -> pushesChecked(group))
        .onCommand(Published.class, this::published)
        .onCommand(
            Followers.HoldOver.class,
            (state, over) ->
                Effect()
                    .none()
                    .thenRun(
                        () ->
                            followers.answer(
                                over.follower(), state.loads(), published, rowsRead())))
        .onCommand(Advance.class, (state, advance) -> proceed())
        .build();
  }

  private Effect<SourceEvent, SourceState> wake(SourceState state) {
    Optional<Source> known = definition;
    definition = self.findSource(services.catalogs().copy());
    timetable.follow(
        definition.flatMap(source -> source.definition().schedule()),
        state.health().lastLoad(),
        Instant.now());
    if (published == state.head()) {
      definition.ifPresent(
          source ->
              housekeeping.runIfDue(
                  source.definition().retention(), state.settled(), state.pointer().batches()));
    }
    boolean mended =
        state.health().isBroken()
            && !state.paused()
            && known.isPresent()
            && !known.map(Source::definition).equals(definition.map(Source::definition));
    return mended ? Effect().persist(new SourceEvent.Resumed()).thenRun(this::advance) : proceed();
  }

  private Effect<SourceEvent, SourceState> startLoad(SourceState state, StartLoad start) {
    if (state.loads().find(start.load()).isPresent()) {
      return Effect().reply(start.replyTo(), new Reply.Done());
    } else if (state.loads().open().size() >= MOST_OPEN_LOADS) {
      return refuse(
          start.replyTo(),
          ErrorCode.BUSY,
          MOST_OPEN_LOADS + " loads of " + self + " are waiting.",
          "Try again later.");
    }
    return persist(new SourceEvent.LoadRequested(start.load(), start.options()), start.replyTo());
  }

  private Effect<SourceEvent, SourceState> follow(SourceState state, FollowLoad follow) {
    if (state.loads().find(follow.load()).isEmpty()) {
      return refuse(
          follow.replyTo(),
          ErrorCode.NOT_FOUND,
          self + " remembers no such load.",
          "See tidemark requests.");
    }
    followers.add(follow);

    return proceed();
  }

  private Effect<SourceEvent, SourceState> cancel(ActorRef<Reply> replyTo) {
    if (worker != null) {
      worker.actor().tell(new ExtractionWorker.Abort());
    }
    return Effect().reply(replyTo, new SourceCommand.Cancelled(worker != null));
  }

  private Effect<SourceEvent, SourceState> setPointer(SourceState state, SetPointer set) {
    if (state.pointer().equals(set.pointer())) {
      return Effect().reply(set.replyTo(), new Reply.Done());
    } else if (busy || !state.pointer().equals(set.expected())) {
      return refuse(
          set.replyTo(),
          ErrorCode.BUSY,
          self + " is loading.",
          "Pause it, or wait, and try again.");
    }
    return persist(new SourceEvent.PointerSet(set.pointer()), set.replyTo());
  }

  private Effect<SourceEvent, SourceState> attemptEnded(
      SourceState state, Attempt.Outcome outcome) {
    context.stop(requireNonNull(worker).actor());
    boolean scheduled = worker.attempt().load().isEmpty();
    worker = null;
    busy = false;
    idlePoll = Optional.empty();
    Instant now = Instant.now();
    if (scheduled) {
      timetable.ran(now);
    }
    // A cron load that found nothing is persisted, or a restart would take it for missed.
    if (outcome.event() instanceof SourceEvent.Polled polled
        && polled.pointer().equals(state.pointer())
        && state.health().problem().isEmpty()
        && !timetable.isCron()) {
      idlePoll = Optional.of(Health.loaded(now, Optional.of(polled.observation())));
      return proceed();
    } else if (outcome.event() instanceof SourceEvent.RequestCompleted completed
        && scheduled
        && completed.more()) {
      timetable.dueAt(now);
    } else if (outcome.event() instanceof SourceEvent.LoadFailed failed && failed.ofSource()) {
      services.activity().failed(self.feed(), failed.problem());
      timetable.dueAt(now.plus(Backoff.after(state.health().failures() + 1)));
    }
    return Effect()
        .persist(outcome.event())
        .thenRun(() -> report(outcome.event()))
        .thenRun(this::advance);
  }

  private void report(SourceEvent event) {
    if (event instanceof SourceEvent.RequestCompleted completed) {
      Request request = completed.completion().request();
      LOG.info(
          "{}, request {}: {} of {} rows", self, request.number(), request.mode(), request.rows());
      services.activity().completed(self.feed(), request);
    }
  }

  private Effect<SourceEvent, SourceState> pushesChecked(PushGroup group) {
    busy = false;
    pushes.checked(group);
    return group.completions().isEmpty()
        ? proceed()
        : Effect()
            .persist(new SourceEvent.PushesAccepted(group.completions()))
            .thenRun(
                () ->
                    group
                        .completions()
                        .forEach(
                            push -> services.activity().completed(self.feed(), push.request())))
            .thenRun(this::advance);
  }

  private Effect<SourceEvent, SourceState> published(SourceState state, Published outcome) {
    busy = false;
    if (!outcome.done()) {
      return Effect().none(); // The next Wake tries again.
    }
    published = state.head();
    services.queues().tell(self, new QueueCommand.Published());
    return proceed();
  }

  private void advance(SourceState state) {
    if (published == state.head()) {
      pushes.release();
      followers.release(state.loads(), published);
    }
    if (busy) {
      return;
    }
    Optional<Duration> untilDue = due(state).map(due -> Duration.between(Instant.now(), due));
    if (published < state.head()) {
      publish(state.latest());
    } else if (pushes.anyUnchecked()) {
      if (!pushes.isGathering()) {
        List<AcceptPush> group = pushes.nextGroup();
        inBackground(
            () -> PushGroup.decide(group, state.head(), self, services),
            problem -> PushGroup.refused(group, problem));
      }
    } else if (state.loads().next().isPresent()
        || untilDue.filter(Duration::isNegative).isPresent()) {
      Attempt attempt = Attempt.next(self, state);
      worker =
          new Worker(
              attempt,
              context.spawnAnonymous(
                  ExtractionWorker.create(attempt, services, context.getSelf())));
      busy = true;
    } else {
      // Wakes come far more often than this, and timers reach only months ahead.
      untilDue
          .filter(wait -> wait.toMinutes() < 10)
          .ifPresent(wait -> timers.startSingleTimer(new Advance(), wait));
    }
  }

  private void publish(List<Completion> completions) {
    inBackground(
        () -> {
          services.sourceLog(self.generation()).publish(completions);
          return new Published(true);
        },
        problem -> new Published(false));
  }

  private void inBackground(Supplier<SourceCommand> work, Function<Problem, SourceCommand> failed) {
    busy = true;
    context.pipeToSelf(
        CompletableFuture.supplyAsync(work, services.threads().bookkeeping()),
        (result, failure) ->
            failure == null
                ? result
                : failed.apply(Failures.logged(LOG, self.toString(), failure)));
  }

  private SourceCommand.Description describe(SourceState state) {
    Health health = idlePoll.orElse(state.health());
    SourceStatus.State doing =
        worker != null ? SourceStatus.State.LOADING : state.whenIdle(due(state).isPresent());
    return new SourceCommand.Description(
        state.pointer(), state.head(), doing, health, due(state), rowsRead(), services.node());
  }

  private Optional<Instant> due(SourceState state) {
    return state.paused() || state.health().isBroken() ? Optional.empty() : timetable.due();
  }

  private long rowsRead() {
    return worker == null ? 0 : worker.attempt().rowsRead().get();
  }

  private Effect<SourceEvent, SourceState> proceed() {
    return Effect().none().thenRun(this::advance);
  }

  private Effect<SourceEvent, SourceState> persist(SourceEvent event, ActorRef<Reply> replyTo) {
    return Effect()
        .persist(event)
        .thenRun(this::advance)
        .thenReply(replyTo, state -> new Reply.Done());
  }

  private Effect<SourceEvent, SourceState> refuse(
      ActorRef<Reply> replyTo, ErrorCode code, String cause, String remedy) {
    return Effect().reply(replyTo, new Reply.Refusal(new Problem(code, cause, remedy)));
  }
}
