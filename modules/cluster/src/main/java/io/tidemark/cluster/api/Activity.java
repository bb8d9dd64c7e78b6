package io.tidemark.cluster.api;

import io.tidemark.model.definition.FeedName;
import io.tidemark.model.error.Problem;
import io.tidemark.model.request.Request;

/** Hears of the work that this node has done, for metrics. */
public interface Activity {
  void completed(FeedName feed, Request request);

  void failed(FeedName feed, Problem problem);
}
