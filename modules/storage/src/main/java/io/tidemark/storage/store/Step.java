package io.tidemark.storage.store;

import io.tidemark.model.catalog.Feed;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Delivery;
import io.tidemark.model.selection.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * A delivery that has passed the fence and becomes a request of the store.
 *
 * @param number the store's
 * @param before what the store had had from each feed until then
 * @param replaces the selection that it replaces, in the feed's field names
 * @param fills the only columns that it sets, for {@link Delivery.Kind#COLUMNS}
 */
record Step(
    long number,
    Feed feed,
    Delivery delivery,
    Map<UUID, Progress> before,
    Optional<Selection> replaces,
    Set<String> fills) {
  private static final int RUN_REQUESTS = 256;
  private static final int RUN_ROWS = 2_000;

  Content content() {
    return delivery.request().content();
  }

  /** Cuts steps into runs, each of which one statement can apply. */
  static List<List<Step>> runs(List<Step> steps) {
    List<List<Step>> runs = new ArrayList<>();
    List<Step> run = new ArrayList<>();
    long rows = 0;
    for (Step step : steps) {
      rows += step.content().batch().rows();
      if (run.isEmpty()
          || run.size() == RUN_REQUESTS
          || rows > RUN_ROWS
          || !step.joins(run.get(0))) {
        run = new ArrayList<>();
        runs.add(run);
        rows = step.content().batch().rows();
      }
      run.add(step);
    }
    return runs;
  }

  private boolean joins(Step first) {
    return isPlain()
        && first.isPlain()
        && feed.generation().equals(first.feed.generation())
        && content().keys() == first.content().keys()
        && content().shape().equals(first.content().shape());
  }

  private boolean isPlain() {
    return delivery.kind() == Delivery.Kind.NEXT && content().replaces().isEmpty();
  }
}
