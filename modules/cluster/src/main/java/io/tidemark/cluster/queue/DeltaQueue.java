package io.tidemark.cluster.queue;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.cluster.node.Services;
import io.tidemark.cluster.queue.QueueCommand.Fetch;
import io.tidemark.cluster.store.StoreCommand;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.cluster.wire.Reply;
import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.Serialization;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.queue.Slot;
import io.tidemark.model.queue.Subscription;
import io.tidemark.model.request.Request;
import io.tidemark.storage.queue.RequestLog;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;

/**
 * Hands one feed's requests to its subscribers in the {@link Order} that the feed asks for. Only
 * leases and waiting fetches live here; positions are rows, so a queue that moves loses nothing,
 * and what was fetched and not confirmed comes again. It runs on a thread that may block.
 */
public final class DeltaQueue {
  /** How many requests past its position an outside subscriber's workers can reach. */
  private static final int WINDOW = 64;

  private static final Duration RECHECK = Duration.ofMillis(250);
  private static final Duration SEEN_PRECISION = Duration.ofHours(1);

  private record Recheck() implements QueueCommand {}

  private record Waiting(Fetch fetch, Instant until) {}

  private record Lease(String subscriber, Slot slot) {}

  private final Identity self;
  private final Services services;
  private final TimerScheduler<QueueCommand> timers;
  private final Map<Lease, Instant> leases = new HashMap<>();
  private final List<Waiting> waiting = new ArrayList<>();

  public static Behavior<QueueCommand> create(Identity self, Services services) {
    return Behaviors.withTimers(timers -> new DeltaQueue(self, services, timers).behavior());
  }

  private DeltaQueue(Identity self, Services services, TimerScheduler<QueueCommand> timers) {
    this.self = self;
    this.services = services;
    this.timers = timers;
  }

  private Behavior<QueueCommand> behavior() {
    return Behaviors.receive(QueueCommand.class)
        .onMessage(
            QueueCommand.Published.class,
            published -> {
              tellStores(new StoreCommand.Wake(Optional.of(self.generation())));
              return serveWaiting();
            })
        .onMessage(
            QueueCommand.Coming.class,
            coming -> {
              tellStores(new StoreCommand.Coming(self.generation(), coming.request()));
              return Behaviors.same();
            })
        .onMessage(
            QueueCommand.Over.class,
            over -> {
              tellStores(new StoreCommand.Over(over.request()));
              return Behaviors.same();
            })
        .onMessage(QueueCommand.Take.class, take -> answer(take.replyTo(), () -> take(take)))
        .onMessage(
            Fetch.class,
            fetch -> {
              waiting.add(new Waiting(fetch, Instant.now().plus(fetch.hold())));
              return serveWaiting();
            })
        .onMessage(
            QueueCommand.Confirm.class,
            confirm -> answer(confirm.replyTo(), () -> confirm(confirm)))
        .onMessage(
            QueueCommand.Repeat.class, repeat -> answer(repeat.replyTo(), () -> repeat(repeat)))
        .onMessage(Recheck.class, recheck -> expire())
        .build();
  }

  private void tellStores(StoreCommand news) {
    for (Store store : services.catalogs().copy().fedBy(self.generation())) {
      services.stores().tell(Identity.of(store), news);
    }
  }

  private Reply take(QueueCommand.Take take) {
    // The head first: an opening commits with its request, so none can hide below this head.
    long head = log().head();
    Subscription subscription =
        change(
            Subscription.idOf(take.store()),
            known -> Order.reported(known, take.position(), take.opened()));
    if (subscription.need().isPresent() && !self.feed().isSource()) {
      services.stores().tell(self, new StoreCommand.Wake(Optional.empty()));
    }
    return Order.dueToStore(subscription, take.position().isPresent(), head);
  }

  private Reply confirm(QueueCommand.Confirm confirm) {
    change(
        confirm.subscriber(),
        known -> Order.confirmed(present(known), level(), upcoming(known), confirm.slot()));
    leases.remove(new Lease(confirm.subscriber(), confirm.slot()));
    serveWaiting();
    return new Reply.Done();
  }

  private Reply repeat(QueueCommand.Repeat repeat) {
    change(
        repeat.subscriber(),
        known -> {
          if (known.need().isPresent()
              || known.opening().isPresent()
              || repeat.from() > known.position() + 1) {
            throw ErrorCode.REFUSED.because(
                "\"" + known.name() + "\" has not come as far as request " + repeat.from() + ".",
                "Fetch and confirm what is waiting.");
          }
          return present(known).movedTo(repeat.from() - 1, Set.of());
        });
    leases.keySet().removeIf(lease -> lease.subscriber().equals(repeat.subscriber()));
    serveWaiting();
    return new Reply.Done();
  }

  private Behavior<QueueCommand> expire() {
    Instant now = Instant.now();
    boolean due =
        leases.values().stream().anyMatch(now::isAfter)
            || waiting.stream().map(Waiting::until).anyMatch(now::isAfter);
    return due ? serveWaiting() : recheckLater();
  }

  @CanIgnoreReturnValue
  private Behavior<QueueCommand> serveWaiting() {
    Instant now = Instant.now();
    leases.values().removeIf(now::isAfter);
    Set<String> starved = new HashSet<>();
    waiting.removeIf(
        waiter -> {
          Fetch fetch = waiter.fetch();
          Reply reply =
              starved.contains(fetch.subscriber())
                  ? new QueueCommand.Handed(Optional.empty())
                  : orRefusal(() -> handOut(fetch));
          if (reply instanceof QueueCommand.Handed handed && handed.parcel().isEmpty()) {
            starved.add(fetch.subscriber());
            if (now.isBefore(waiter.until())) {
              return false;
            }
          }
          fetch.replyTo().tell(reply);
          return true;
        });
    return recheckLater();
  }

  private Behavior<QueueCommand> recheckLater() {
    if (!waiting.isEmpty()) {
      timers.startSingleTimer(new Recheck(), RECHECK);
    }
    return Behaviors.same();
  }

  private Reply handOut(Fetch fetch) {
    Subscription subscription = change(fetch.subscriber(), this::present);
    List<Request> upcoming = upcoming(subscription);
    // Requests with nothing in them are passed over, however many there are.
    while (!Order.advanced(subscription, upcoming).equals(subscription)) {
      subscription = change(fetch.subscriber(), known -> Order.advanced(known, upcoming(known)));
      upcoming = upcoming(subscription);
    }
    Optional<Parcel> parcel =
        Order.next(
            subscription,
            level(),
            upcoming,
            slot -> leases.containsKey(new Lease(fetch.subscriber(), slot)));
    parcel.ifPresent(
        handed ->
            leases.put(
                new Lease(fetch.subscriber(), handed.slot()), Instant.now().plus(fetch.lease())));
    return new QueueCommand.Handed(parcel);
  }

  private Subscription present(Subscription subscription) {
    if (subscription.ended()) {
      throw ErrorCode.GONE.because(
          "Subscriber \""
              + subscription.name()
              + "\" stayed away for "
              + Subscription.LONGEST_ABSENCE.toDays()
              + " days and was ended.",
          "Start over: subscribe again, with an init.");
    }
    Instant now = Instant.now();
    return subscription.seen().plus(SEEN_PRECISION).isBefore(now)
        ? subscription.seenAt(now)
        : subscription;
  }

  private List<Request> upcoming(Subscription subscription) {
    boolean opens = subscription.awaitsOpening() || subscription.opening().isPresent();
    return opens ? List.of() : log().following(subscription.position(), WINDOW);
  }

  @CanIgnoreReturnValue
  private Subscription change(String id, UnaryOperator<Subscription> change) {
    return services
        .subscriptions()
        .change(self.generation(), id, change)
        .orElseThrow(() -> unknown(self.feed(), id));
  }

  /** The refusal for a name that is not subscribed. */
  public static TidemarkException unknown(FeedName feed, String subscriber) {
    return ErrorCode.NOT_FOUND.because(
        feed + " has no subscriber \"" + subscriber + "\".",
        "Subscribe first. After a drop or rebuild, start over with an init.");
  }

  private RequestLog log() {
    return services.log(self, catalog());
  }

  private Serialization level() {
    return self.feed().isSource()
        ? self.source(catalog()).definition().serialization()
        : Serialization.PACKAGE;
  }

  private Catalog catalog() {
    Catalog copy = services.catalogs().copy();
    return self.isIn(copy) ? copy : services.catalogs().current();
  }

  private static Behavior<QueueCommand> answer(ActorRef<Reply> replyTo, Supplier<Reply> work) {
    replyTo.tell(orRefusal(work));
    return Behaviors.same();
  }

  private static Reply orRefusal(Supplier<Reply> work) {
    try {
      return work.get();
    } catch (TidemarkException e) {
      return new Reply.Refusal(e.problem());
    }
  }
}
