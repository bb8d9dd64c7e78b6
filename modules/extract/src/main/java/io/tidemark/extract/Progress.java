package io.tidemark.extract;

import io.tidemark.model.request.Content;
import io.tidemark.model.request.UpdateMode;

/** Hears how an extraction is getting on. */
public interface Progress {
  /** Told now and then how many rows have been read. */
  void accept(long rows);

  /**
   * Told what the request will be if all goes well, so that stores can start on its packages. Of
   * the content's batch only the id counts.
   */
  default void expects(UpdateMode mode, String selection, Content content) {}
}
