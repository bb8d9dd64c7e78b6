package io.tidemark.model.request;

import java.time.Instant;
import java.util.UUID;

/**
 * A completed request of a source, or an entry of a store's change log.
 *
 * @param id tells it from a request of the same number in a history that was restored away
 * @param mode an {@link UpdateMode} other than auto, or push, repair or rollback
 * @param selection what was read, in words: a range of the delta field, a file, a feed's request
 */
public record Request(
    UUID id,
    long number,
    String mode,
    String selection,
    Content content,
    Instant began,
    Instant ended) {
  public long rows() {
    return content.batch().rows();
  }
}
