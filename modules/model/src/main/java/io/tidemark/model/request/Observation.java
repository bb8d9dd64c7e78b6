package io.tidemark.model.request;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What a load saw of its source, for {@code status}.
 *
 * @param guarantee which promise holds, in words
 * @param heldBy the session that keeps the floor down
 * @param floorTime the floor, where it is a time
 */
public record Observation(
    String guarantee, Optional<String> heldBy, Optional<Instant> floorTime, List<String> notes) {
  public static Observation of(String guarantee) {
    return new Observation(guarantee, Optional.empty(), Optional.empty(), List.of());
  }
}
