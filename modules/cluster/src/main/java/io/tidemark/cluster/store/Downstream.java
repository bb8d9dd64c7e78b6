package io.tidemark.cluster.store;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.cluster.node.Services;
import io.tidemark.cluster.wire.Deadline;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.report.StoreOutcome;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Waits for the stores that a source or store reaches. */
public final class Downstream {
  private final Services services;

  public Downstream(Services services) {
    this.services = services;
  }

  /**
   * Each store catches up after those that feed it.
   *
   * @param id the same for every wait on the same work, so that waiting again asks for no more
   */
  public List<StoreOutcome> await(Identity origin, UUID id, Deadline deadline) {
    List<StoreOutcome> outcomes = new ArrayList<>();
    Set<UUID> reached = new HashSet<>(Set.of(origin.generation()));
    boolean behind = false;
    for (Store store : services.catalogs().copy().downstream(origin.generation())) {
      Set<UUID> feeds =
          store.feeds().stream()
              .map(Feed::generation)
              .filter(reached::contains)
              .collect(Collectors.toSet());
      StoreOutcome outcome =
          behind
              ? StoreOutcome.applying(store.name())
              : catchUp(Identity.of(store), id, feeds, deadline);
      if (outcome.state() == StoreOutcome.State.WAITING) {
        // A store that feeds it makes the stock only when asked, which the first try has now done.
        outcome = afterStock(store, deadline).orElse(outcome);
      }
      behind = outcome.state() == StoreOutcome.State.APPLYING;
      reached.add(store.generation());
      outcomes.add(outcome);
    }
    return outcomes;
  }

  /** Lets the stores that feed a store make their stock for it, and then lets it catch up. */
  Optional<StoreOutcome> afterStock(Store store, Deadline deadline) {
    List<Feed> stores = store.feeds().stream().filter(feed -> !feed.name().isSource()).toList();
    for (Feed feed : stores) {
      if (catchUp(Identity.of(feed), UUID.randomUUID(), Set.of(), deadline).state()
          == StoreOutcome.State.APPLYING) {
        return Optional.of(StoreOutcome.applying(store.name()));
      }
    }
    return stores.isEmpty()
        ? Optional.empty()
        : Optional.of(catchUp(Identity.of(store), UUID.randomUUID(), Set.of(), deadline));
  }

  @CanIgnoreReturnValue
  StoreOutcome catchUp(Identity store, UUID id, Set<UUID> feeds, Deadline deadline) {
    StoreOutcome outcome;
    do {
      outcome =
          services
              .stores()
              .ask(
                  store,
                  StoreCommand.Standing.class,
                  replyTo -> new StoreCommand.CatchUp(id, feeds, deadline.hold(), replyTo))
              .outcome();
    } while (outcome.state() == StoreOutcome.State.APPLYING && !deadline.isOver());
    return outcome;
  }
}
