package io.tidemark.cluster.wire;

import java.time.Duration;

/** The pause before work that met a passing fault is tried again. */
public final class Backoff {
  private static final long LONGEST_SECONDS = 30;

  private Backoff() {}

  public static Duration after(int failures) {
    return Duration.ofSeconds(
        Math.min(LONGEST_SECONDS, 1L << Math.min(Math.max(failures - 1, 0), 10)));
  }
}
