package io.tidemark.model.plan;

import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.definition.StoreDefinition;
import java.util.Optional;

/** Tells the changes that a store can take with its rows in place from those that it cannot. */
final class StoreChanges {
  private StoreChanges() {}

  static Optional<Breach> breaking(Store before, Store after) {
    return Breach.ifDiffers(before.kind(), after.kind(), "kind")
        .or(
            () ->
                Breach.ifDiffers(
                    before.definition().activates(), after.definition().activates(), "activate"))
        .or(() -> before.feeds().stream().flatMap(f -> origin(f, after).stream()).findFirst())
        .or(() -> ShapeChanges.breaking(before.shape(), after.shape()))
        .or(() -> rule(before, after))
        .or(
            () ->
                before.feeds().stream().flatMap(f -> rows(f, before, after).stream()).findFirst());
  }

  private static Optional<Breach> rule(Store before, Store after) {
    return before.shape().figures().stream()
        .filter(figure -> before.summed().contains(figure) != after.summed().contains(figure))
        .findFirst()
        .map(figure -> new Breach("rule", "changes its rule for \"" + figure + "\""));
  }

  private static Optional<Breach> origin(Feed feed, Store after) {
    boolean stays = after.feeds().stream().anyMatch(next -> next.name().equals(feed.name()));
    return Breach.when(
        after.feed(feed.generation()).isEmpty(),
        "from",
        stays
            ? "is fed by " + feed.name() + ", which starts over"
            : "loses its feed " + feed.name());
  }

  private static Optional<Breach> rows(Feed feed, Store before, Store after) {
    Feed next = after.feed(feed.generation()).orElseThrow();
    StoreDefinition.From written = written(before, feed);
    StoreDefinition.From rewritten = written(after, feed);
    if (!written.where().equals(rewritten.where()) && !feed.where().equals(next.where())) {
      return Optional.of(new Breach("from", "changes its where for " + feed.name()));
    } else if (!written.map().equals(rewritten.map()) && !feed.values().equals(next.values())) {
      return Optional.of(new Breach("from", "changes its map for " + feed.name()));
    }
    // The feed's old rows have NULL there. Filling it in would move them or change their sums.
    return next.values().keySet().stream()
        .filter(field -> !feed.values().containsKey(field))
        .filter(field -> before.shape().key().contains(field) || after.summed().contains(field))
        .findFirst()
        .map(field -> new Breach("from", "now gets \"" + field + "\" from " + feed.name()));
  }

  private static StoreDefinition.From written(Store store, Feed feed) {
    return store.definition().from().stream()
        .filter(from -> from.feed().equals(feed.name()))
        .findFirst()
        .orElseThrow();
  }
}
