package io.tidemark.cluster.api;

import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.report.PlanReport;
import java.nio.file.Path;
import java.util.Set;

/**
 * Changes what is applied. Like all of this package, its methods block and may be called on any
 * node.
 */
public interface Definitions {
  /**
   * Checks a configuration against the live connections, and applies all of it or nothing.
   *
   * @param file the absolute path that the text came from
   * @param rebuild the sources and stores that may start over, with all that they feed
   */
  PlanReport apply(String text, Path file, boolean dryRun, Set<String> rebuild);

  /** Removes a source or a store, and a store's table with it. */
  PlanReport drop(FeedName name);

  Catalog catalog();
}
