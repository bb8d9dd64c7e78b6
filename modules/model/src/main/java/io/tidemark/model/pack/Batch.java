package io.tidemark.model.pack;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Base64;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;

/**
 * A finished, durable run of packages, numbered from 0: a request's images, or a source's
 * fingerprints or keys. It means nothing until a completed request or a pointer names it.
 *
 * @param bytes the size as stored
 * @param inline its only package in Base64, where that is so small that storing it apart would cost
 *     more than carrying it along
 */
public record Batch(
    UUID id,
    int packages,
    long rows,
    long bytes,
    @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<String> inline) {
  public static final Batch EMPTY = new Batch(new UUID(0, 0), 0, 0, 0);

  public Batch(UUID id, int packages, long rows, long bytes) {
    this(id, packages, rows, bytes, Optional.empty());
  }

  /** One of its packages, from {@code stored} unless it is carried along. */
  public byte[] read(int number, BiFunction<UUID, Integer, byte[]> stored) {
    return inline.map(Base64.getDecoder()::decode).orElseGet(() -> stored.apply(id, number));
  }
}
