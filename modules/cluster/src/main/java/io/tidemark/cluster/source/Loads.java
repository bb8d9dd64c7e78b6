package io.tidemark.cluster.source;

import io.tidemark.model.request.LoadOptions;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The loads that wait, the first of which is under way, and the latest that are over. */
public record Loads(List<Load> open, List<Load> over) {
  static final Loads NONE = new Loads(List.of(), List.of());

  private static final int REMEMBERED = 100;

  Optional<Load> next() {
    return open.stream().findFirst();
  }

  Optional<Load> find(UUID id) {
    return Stream.concat(open.stream(), over.stream())
        .filter(load -> load.id().equals(id))
        .findAny();
  }

  /** Whether a load has ended, and the queue has all its requests. */
  boolean isOver(UUID id, long published) {
    return over.stream()
        .anyMatch(load -> load.id().equals(id) && load.after() + load.requests() <= published);
  }

  Loads requested(UUID id, LoadOptions options) {
    return new Loads(
        Stream.concat(open.stream(), Stream.of(new Load(id, options, 0, 0, Optional.empty())))
            .toList(),
        over);
  }

  Loads changed(Optional<UUID> id, UnaryOperator<Load> change, boolean ends) {
    return id.flatMap(this::find)
        .map(
            load -> {
              Load changed = change.apply(load);
              List<Load> rest = open.stream().filter(other -> !other.equals(load)).toList();
              return ends
                  ? new Loads(
                      rest,
                      Stream.concat(Stream.of(changed), over.stream()).limit(REMEMBERED).toList())
                  : new Loads(Stream.concat(Stream.of(changed), rest.stream()).toList(), over);
            })
        .orElse(this);
  }
}
