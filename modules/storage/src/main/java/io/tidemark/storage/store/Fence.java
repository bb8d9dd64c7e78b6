package io.tidemark.storage.store;

import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Delivery;
import io.tidemark.model.request.Request;
import io.tidemark.model.selection.Selection;
import io.tidemark.storage.activation.Mapping;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Decides which deliveries a store takes, and moves its ledger past them. */
final class Fence {
  private final Store store;
  private final Ledger ledger;

  Fence(Store store, Ledger ledger) {
    this.store = store;
    this.ledger = ledger;
  }

  List<Step> admit(List<Delivery> deliveries) {
    List<Step> steps = new ArrayList<>();
    for (Delivery delivery : deliveries) {
      store.feed(delivery.feed()).flatMap(feed -> admit(feed, delivery)).ifPresent(steps::add);
    }
    return steps;
  }

  private Optional<Step> admit(Feed feed, Delivery delivery) {
    Request request = delivery.request();
    Progress had =
        ledger.feeds.getOrDefault(
            feed.generation(),
            new Progress(Position.before(request.number()), false, Set.of(), ""));
    long ahead = request.number() - had.position().number();
    return switch (delivery.kind()) {
      case NEXT -> ahead == 1 ? next(feed, delivery, had) : Optional.empty();
      case OPENING -> ahead >= 0 ? opening(feed, delivery, had) : Optional.empty();
      case COLUMNS -> ahead == 0 ? columns(feed, delivery, had) : Optional.empty();
    };
  }

  private Optional<Step> next(Feed feed, Delivery delivery, Progress had) {
    Request request = delivery.request();
    Content content = request.content();
    Position position = new Position(request.number(), request.id());
    if (content.isEmpty()
        || ledger.skipped.contains(new Ledger.FeedRequest(feed.generation(), request.number()))) {
      ledger.feeds.put(feed.generation(), had.at(position));
      return Optional.empty();
    }
    Step step = step(feed, delivery, had, content.replaces(), Set.of());
    boolean allRows = !had.delivered() || content.replacesAll();
    ledger.feeds.put(
        feed.generation(),
        new Progress(
            position,
            had.delivered() || request.rows() > 0,
            allRows ? Mapping.filled(feed, content.shape()) : had.filled(),
            had.opening()));
    return Optional.of(step);
  }

  private Optional<Step> opening(Feed feed, Delivery delivery, Progress had) {
    Request request = delivery.request();
    Content content = request.content();
    String identity = request.number() + "/" + request.id() + "/" + content.batch().id();
    if (identity.equals(had.opening())) {
      return Optional.empty();
    }
    boolean hasRows = had.delivered() || request.rows() > 0;
    Optional<Selection> replaces = Optional.of(content.replaces().orElse(Selection.ALL));
    Optional<Step> step =
        hasRows ? Optional.of(step(feed, delivery, had, replaces, Set.of())) : Optional.empty();
    Position position = new Position(request.number(), request.id());
    ledger.feeds.put(
        feed.generation(),
        new Progress(position, hasRows, Mapping.filled(feed, content.shape()), identity));
    return step;
  }

  private Optional<Step> columns(Feed feed, Delivery delivery, Progress had) {
    Set<String> filled = Mapping.filled(feed, delivery.request().content().shape());
    Set<String> gained = ledger.state().unfilled(feed);
    gained.retainAll(filled);
    if (gained.isEmpty()) {
      return Optional.empty();
    }
    if (!Collections.disjoint(gained, store.summed())) {
      // A sum can be set only where it is this feed's alone.
      store.rowsReplacedBy(feed, Selection.ALL);
    }
    Step step = step(feed, delivery, had, Optional.empty(), gained);
    ledger.feeds.put(feed.generation(), new Progress(had.position(), true, filled, had.opening()));
    return Optional.of(step);
  }

  private Step step(
      Feed feed, Delivery delivery, Progress had, Optional<Selection> replaces, Set<String> fills) {
    Map<UUID, Progress> before = new HashMap<>(ledger.feeds);
    before.put(feed.generation(), had);
    return new Step(
        ++ledger.head, feed, delivery, before, replaces.filter(rows -> had.delivered()), fills);
  }
}
