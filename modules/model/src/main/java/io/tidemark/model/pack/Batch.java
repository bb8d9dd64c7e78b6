package io.tidemark.model.pack;

import java.util.UUID;

/**
 * A finished, durable run of packages, numbered from 0: a request's images, or a source's
 * fingerprints or keys. It means nothing until a completed request or a pointer names it.
 *
 * @param bytes the size as stored
 */
public record Batch(UUID id, int packages, long rows, long bytes) {
  public static final Batch EMPTY = new Batch(new UUID(0, 0), 0, 0, 0);
}
