package io.tidemark.cluster.source;

import io.tidemark.model.error.Problem;
import io.tidemark.model.request.Observation;
import java.time.Instant;
import java.util.Optional;

/**
 * How a source's last load went.
 *
 * @param failures how many loads in a row have failed
 */
public record Health(
    Optional<Instant> lastLoad,
    Optional<Observation> observation,
    Optional<Problem> problem,
    int failures) {
  static final Health UNKNOWN = new Health(Optional.empty(), Optional.empty(), Optional.empty(), 0);

  static Health loaded(Instant at, Optional<Observation> observation) {
    return new Health(Optional.of(at), observation, Optional.empty(), 0);
  }

  Health failed(Problem cause) {
    return new Health(lastLoad, observation, Optional.of(cause), failures + 1);
  }

  Health forgiven() {
    return new Health(lastLoad, observation, Optional.empty(), 0);
  }

  /** Whether trying again is pointless until somebody has acted. */
  boolean isBroken() {
    return problem.filter(cause -> !cause.code().retriable()).isPresent();
  }
}
