package io.tidemark.model.report;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How a store compares with its feeds.
 *
 * @param examples the first keys that differ
 */
public record VerifyReport(
    String store,
    Instant at,
    long missing,
    long extra,
    long different,
    List<Difference> examples,
    boolean repaired) {
  /** {@code kind} is missing (from the store), extra or different. */
  public record Difference(String kind, Map<String, Optional<String>> key) {}

  public long differences() {
    return missing + extra + different;
  }
}
