package io.tidemark.model.plan;

import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.definition.ConnectionDefinition;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.SourceDefinition;
import java.util.Optional;

/** What planning must ask of the live databases and of the cluster. It changes nothing. */
public interface World {
  /**
   * Looks at the live source and checks the definition against it.
   *
   * @param known the source as last described, where what it has delivered must stay valid
   */
  SourceDescription describe(
      SourceDefinition source,
      Optional<ConnectionDefinition> connection,
      Optional<SourceDescription> known);

  /** Refuses a store of the planned catalog whose table cannot be had. */
  void check(Store store, Catalog catalog);

  /** Whether a source or store of the current catalog has a pointer or has completed a request. */
  boolean hasRequests(FeedName name);
}
