package io.tidemark.cluster.queue;

import io.tidemark.model.definition.Serialization;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.queue.Slot;
import io.tidemark.model.queue.Subscription;
import io.tidemark.model.request.Delivery;
import io.tidemark.model.request.Request;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The rules by which a queue hands out requests and packages. */
final class Order {
  private Order() {}

  /** A store's subscription once the store has said where it is. The store's word counts. */
  static Subscription reported(Subscription known, Optional<Long> position, Optional<UUID> opened) {
    boolean applied = opened.isPresent() && opened.equals(known.opening().map(Delivery::batchId));
    Subscription moved =
        (applied ? known.opened() : known).movedTo(position.orElse(known.start()), Set.of());
    // It had its opening, and has lost it: its database was restored, or replaced.
    boolean lost = position.isEmpty() && moved.late() && moved.opening().isEmpty();
    return lost ? moved.needing(Delivery.Kind.OPENING) : moved;
  }

  /** A store applies whole requests in order in one transaction, which satisfies every level. */
  static QueueCommand.Due dueToStore(Subscription subscription, boolean hasPosition, long head) {
    long at = subscription.position();
    return subscription
        .opening()
        .map(
            opening ->
                new QueueCommand.Due(
                    at,
                    opening.kind() == Delivery.Kind.OPENING ? at : opening.request().number(),
                    Optional.of(opening),
                    false,
                    head))
        .orElseGet(
            () -> {
              boolean waiting = subscription.late() && !hasPosition;
              return new QueueCommand.Due(at, waiting ? at : head, Optional.empty(), waiting, head);
            });
  }

  /**
   * The first package that an outside subscriber may have now.
   *
   * @param upcoming the requests that follow its position
   * @param leased those that it has fetched and may still confirm
   */
  static Optional<Parcel> next(
      Subscription subscription,
      Serialization level,
      List<Request> upcoming,
      Predicate<Slot> leased) {
    return allowed(subscription, level, upcoming).stream()
        .filter(parcel -> !leased.test(parcel.slot()))
        .findFirst();
  }

  /** Confirms a package, unless it is confirmed already. Refuses one that cannot have gone out. */
  static Subscription confirmed(
      Subscription subscription, Serialization level, List<Request> upcoming, Slot slot) {
    boolean earlier = subscription.opening().isEmpty() && slot.request() <= subscription.position();
    if (earlier || subscription.confirmed().contains(slot)) {
      return subscription;
    } else if (allowed(subscription, level, upcoming).stream()
        .noneMatch(parcel -> parcel.slot().equals(slot))) {
      throw ErrorCode.REFUSED.because(
          "Package "
              + slot.packageNumber()
              + " of request "
              + slot.request()
              + " has not been handed out.",
          "Confirm the request and package that a fetch named.");
    }
    Set<Slot> confirmed = new HashSet<>(subscription.confirmed());
    confirmed.add(slot);
    return advanced(subscription.movedTo(subscription.position(), confirmed), upcoming);
  }

  /** Moves past the requests of which nothing is left to confirm. */
  static Subscription advanced(Subscription subscription, List<Request> upcoming) {
    if (subscription.opening().isPresent()) {
      Request opening = subscription.opening().get().request();
      return open(subscription, opening, true).isEmpty()
          ? subscription.opened().movedTo(opening.number(), Set.of())
          : subscription;
    } else if (subscription.awaitsOpening()) {
      return subscription;
    }
    long position =
        upcoming.stream()
            .takeWhile(request -> open(subscription, request, false).isEmpty())
            .mapToLong(Request::number)
            .max()
            .orElse(subscription.position());
    return subscription.movedTo(
        position,
        subscription.confirmed().stream()
            .filter(slot -> slot.request() > position)
            .collect(Collectors.toSet()));
  }

  private static List<Parcel> allowed(
      Subscription subscription, Serialization level, List<Request> upcoming) {
    if (subscription.awaitsOpening()) {
      return List.of();
    }
    List<Parcel> allowed = new ArrayList<>();
    boolean init = subscription.opening().isPresent();
    for (Request request :
        subscription.opening().map(opening -> List.of(opening.request())).orElse(upcoming)) {
      List<Parcel> open = open(subscription, request, init);
      // A replacement undoes what came before it, so it keeps its place at every level.
      boolean alone = level != Serialization.NONE || request.content().replaces().isPresent();
      if (alone && !open.isEmpty()) {
        return !allowed.isEmpty()
            ? allowed
            : level == Serialization.PACKAGE ? open.subList(0, 1) : open;
      }
      allowed.addAll(open);
    }
    return allowed;
  }

  private static List<Parcel> open(Subscription subscription, Request request, boolean init) {
    return Parcel.of(request, init).stream()
        .filter(parcel -> !subscription.confirmed().contains(parcel.slot()))
        .toList();
  }
}
