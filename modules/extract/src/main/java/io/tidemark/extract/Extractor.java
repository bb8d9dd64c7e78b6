package io.tidemark.extract;

import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.pointer.Pointer;
import java.util.Optional;

/** Reads one source. Its methods block, and fail with a {@link TidemarkException}. */
public interface Extractor {
  /**
   * Looks at the live source and checks the definition against it.
   *
   * @param known the source as last described, if it is applied already
   */
  SourceDescription describe(Optional<SourceDescription> known);

  /**
   * Runs one attempt. Refuses a mode that does not fit the pointer or the audience, and a source
   * that has lost or narrowed a column of {@code known}.
   */
  Extraction extract(SourceDescription known, Job job);

  /** The pointer moved to a value that the user typed, unless a store would then count twice. */
  Pointer movePointer(SourceDescription known, Pointer pointer, String value, Audience audience);

  /** Present where the source's database can compute a store's checksums. */
  default Optional<Checksummed> checksummed() {
    return Optional.empty();
  }
}
