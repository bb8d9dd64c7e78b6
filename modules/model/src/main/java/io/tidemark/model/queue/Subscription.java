package io.tidemark.model.queue;

import io.tidemark.model.request.Delivery;
import io.tidemark.model.request.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * A subscriber's place in one queue.
 *
 * @param store the generation of the store that reads; empty for an outside subscriber
 * @param start the position at which it subscribed
 * @param late whether it needs the feed's stock before any request makes sense to it
 * @param position every request up to this one is confirmed
 * @param need the kind of opening that it waits for
 * @param opening made for it and not yet confirmed
 * @param confirmed an outside subscriber's confirmed packages beyond its position, or of its
 *     opening
 */
public record Subscription(
    String name,
    Optional<UUID> store,
    long start,
    boolean late,
    long position,
    Optional<Delivery.Kind> need,
    Optional<Delivery> opening,
    Set<Slot> confirmed,
    Instant seen,
    boolean ended) {

  /** How long an outside subscriber may stay away before it is ended. */
  public static final Duration LONGEST_ABSENCE = Duration.ofDays(30);

  public static Subscription at(
      String name, Optional<UUID> store, long start, boolean late, Instant now) {
    Optional<Delivery.Kind> need = late ? Optional.of(Delivery.Kind.OPENING) : Optional.empty();
    return new Subscription(
        name, store, start, late, start, need, Optional.empty(), Set.of(), now, false);
  }

  /** Outside subscribers' names have no slash, so they never meet these. */
  public static String idOf(UUID store) {
    return "store/" + store;
  }

  public String id() {
    return store.map(Subscription::idOf).orElse(name);
  }

  public boolean awaitsOpening() {
    return need.equals(Optional.of(Delivery.Kind.OPENING));
  }

  /** A whole opening brings new columns too, so it is never given up for one of columns alone. */
  public Subscription needing(Delivery.Kind kind) {
    boolean whole =
        awaitsOpening() || opening.filter(held -> held.kind() == Delivery.Kind.OPENING).isPresent();
    return with(position, Optional.of(whole ? Delivery.Kind.OPENING : kind), opening, confirmed);
  }

  /** Takes the stock as its opening, if it waits for one and is not past it. */
  public Subscription offered(UUID feed, Request stock) {
    if (need.isEmpty() || position > stock.number()) {
      return this;
    }
    return with(
        position, Optional.empty(), Optional.of(new Delivery(feed, need.get(), stock)), Set.of());
  }

  public Subscription opened() {
    return with(position, need, Optional.empty(), Set.of());
  }

  public Subscription movedTo(long newPosition, Set<Slot> beyond) {
    return with(newPosition, need, opening, beyond);
  }

  public Subscription seenAt(Instant now) {
    return new Subscription(
        name, store, start, late, position, need, opening, confirmed, now, ended);
  }

  /** Ended if it is an outside subscriber that has stayed away too long. */
  public Subscription endedIfAbsent(Instant now) {
    return store.isEmpty() && seen.plus(LONGEST_ABSENCE).isBefore(now)
        ? new Subscription(
            name,
            store,
            start,
            late,
            position,
            Optional.empty(),
            Optional.empty(),
            Set.of(),
            seen,
            true)
        : this;
  }

  private Subscription with(
      long newPosition,
      Optional<Delivery.Kind> newNeed,
      Optional<Delivery> newOpening,
      Set<Slot> newConfirmed) {
    return new Subscription(
        name,
        store,
        start,
        late,
        newPosition,
        newNeed,
        newOpening,
        Set.copyOf(newConfirmed),
        seen,
        ended);
  }
}
