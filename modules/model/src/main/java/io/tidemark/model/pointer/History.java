package io.tidemark.model.pointer;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What tells a source database from an earlier state of itself.
 *
 * @param identity differs between any two databases
 * @param counters values that only grow, by their names for users
 */
public record History(String identity, Map<String, Long> counters) {
  public History {
    counters = Collections.unmodifiableMap(new TreeMap<>(counters));
  }

  /** What shows that the source has gone back since {@code earlier}, if anything does. */
  public Optional<String> breakSince(History earlier) {
    if (!identity.equals(earlier.identity)) {
      return Optional.of("it is not the database that the last load read");
    }
    return earlier.counters.entrySet().stream()
        .filter(then -> counters.getOrDefault(then.getKey(), Long.MAX_VALUE) < then.getValue())
        .map(then -> "its " + then.getKey() + " has gone back")
        .findFirst();
  }
}
