package io.tidemark.cluster.api;

import io.tidemark.model.definition.FeedName;
import io.tidemark.model.report.RequestReport;
import io.tidemark.model.report.Status;
import java.util.List;

/** What is going on. */
public interface Overview {
  Status status();

  /** The retained requests with numbers below {@code before}, newest first. */
  List<RequestReport> requests(FeedName feed, long before, int limit);
}
