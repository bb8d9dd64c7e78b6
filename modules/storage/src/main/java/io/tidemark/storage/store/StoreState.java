package io.tidemark.storage.store;

import io.tidemark.model.catalog.Feed;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Where a store stands.
 *
 * @param head the number of its last request, or 0
 * @param rebuilding whether its table still has the rows of an earlier generation
 * @param quarantined the number of rows in its error stack
 * @param feeds by generation
 */
public record StoreState(
    long head, boolean paused, boolean rebuilding, long quarantined, Map<UUID, Progress> feeds) {
  public StoreState {
    feeds = Map.copyOf(feeds);
  }

  /** Empty until that feed has delivered. */
  public Optional<Position> position(UUID feed) {
    return Optional.ofNullable(feeds.get(feed)).map(Progress::position);
  }

  /** The columns that a feed has gained since it delivered rows, which those rows still lack. */
  public Set<String> unfilled(Feed feed) {
    Progress progress = feeds.get(feed.generation());
    Set<String> columns = new HashSet<>();
    if (progress != null && progress.delivered()) {
      columns.addAll(feed.values().keySet());
      columns.removeAll(progress.filled());
    }
    return columns;
  }
}
