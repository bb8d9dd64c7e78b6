package io.tidemark.cluster.source;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.tidemark.model.error.Problem;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.request.Completion;
import io.tidemark.model.request.LoadOptions;
import io.tidemark.model.request.Observation;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** What a DataSource persists. The names and members are a stored format. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "event")
@JsonSubTypes({
  @JsonSubTypes.Type(value = SourceEvent.LoadRequested.class, name = "load-requested"),
  @JsonSubTypes.Type(value = SourceEvent.RequestCompleted.class, name = "request-completed"),
  @JsonSubTypes.Type(value = SourceEvent.PushesAccepted.class, name = "pushes-accepted"),
  @JsonSubTypes.Type(value = SourceEvent.Polled.class, name = "polled"),
  @JsonSubTypes.Type(value = SourceEvent.PointerSet.class, name = "pointer-set"),
  @JsonSubTypes.Type(value = SourceEvent.LoadFailed.class, name = "load-failed"),
  @JsonSubTypes.Type(value = SourceEvent.Paused.class, name = "paused"),
  @JsonSubTypes.Type(value = SourceEvent.Resumed.class, name = "resumed")
})
public sealed interface SourceEvent {
  /** Scheduled loads persist no such intent: the schedule itself brings them back. */
  record LoadRequested(UUID load, LoadOptions options) implements SourceEvent {}

  /** The commit point. {@code load} is empty for a scheduled one, and goes on if {@code more}. */
  record RequestCompleted(
      Optional<UUID> load,
      Completion completion,
      Pointer pointer,
      Observation observation,
      boolean more)
      implements SourceEvent {}

  /** The commit point of the pushes that arrived together. */
  record PushesAccepted(List<Completion> completions) implements SourceEvent {}

  /** A scheduled load found no rows, but something worth remembering. */
  record Polled(Pointer pointer, Observation observation, Instant at) implements SourceEvent {}

  record PointerSet(Pointer pointer) implements SourceEvent {}

  /** {@code ofSource} tells a fault of the source from a load that was cancelled or ill chosen. */
  record LoadFailed(Optional<UUID> load, Problem problem, boolean ofSource)
      implements SourceEvent {}

  record Paused() implements SourceEvent {}

  record Resumed() implements SourceEvent {}
}
