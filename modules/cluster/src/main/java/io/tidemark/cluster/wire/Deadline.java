package io.tidemark.cluster.wire;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** The end of a caller's patience. */
public record Deadline(Instant at) {
  public static Deadline in(Duration wait) {
    return new Deadline(Instant.now().plus(wait));
  }

  public boolean isOver() {
    return !Instant.now().isBefore(at);
  }

  /** How long an actor may keep the next question open. */
  public Duration hold() {
    Duration left = Duration.between(Instant.now(), at);
    return left.isNegative()
        ? Duration.ZERO
        : Collections.min(List.of(left, Entities.LONGEST_HOLD));
  }
}
