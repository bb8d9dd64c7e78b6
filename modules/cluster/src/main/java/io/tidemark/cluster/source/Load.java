package io.tidemark.cluster.source;

import io.tidemark.model.error.Problem;
import io.tidemark.model.request.LoadOptions;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.model.selection.Selection;
import java.util.Optional;
import java.util.UUID;

/**
 * A load that somebody asked for.
 *
 * @param after the source's latest request when this load completed its first
 * @param requests how many it has completed; their numbers follow {@code after}
 */
public record Load(
    UUID id, LoadOptions options, long after, int requests, Optional<Problem> problem) {
  Load completed(long request) {
    return new Load(id, options, requests == 0 ? request - 1 : after, requests + 1, problem);
  }

  Load failed(Problem cause) {
    return new Load(id, options, after, requests, Optional.of(cause));
  }

  /** The mode is meant for the first request: an init of many files starts over only once. */
  LoadOptions nextOptions() {
    return requests == 0
        ? options
        : new LoadOptions(
            UpdateMode.AUTO, Selection.ALL, options.asOf(), options.force(), options.skip());
  }
}
