package io.tidemark.cluster.source;

import static com.google.common.base.Preconditions.checkArgument;

import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.report.SourceStatus;
import io.tidemark.model.request.Completion;
import io.tidemark.model.request.Request;
import java.util.List;
import java.util.Optional;

/**
 * All that a DataSource knows for sure. Its members are a stored format.
 *
 * @param head the number of the latest completed request
 * @param settled how many attempts are over, for good or ill; the next one has the number after it
 * @param latest the completions of the last commit, which the queue may not have yet
 */
public record SourceState(
    Pointer pointer,
    long head,
    long settled,
    List<Completion> latest,
    Loads loads,
    boolean paused,
    Health health) {
  static final SourceState NEW =
      new SourceState(Pointer.NEW, 0, 0, List.of(), Loads.NONE, false, Health.UNKNOWN);

  SourceState after(SourceEvent event) {
    if (event instanceof SourceEvent.LoadRequested requested) {
      return new SourceState(
          pointer,
          head,
          settled,
          latest,
          loads.requested(requested.load(), requested.options()),
          paused,
          health);
    } else if (event instanceof SourceEvent.RequestCompleted completed) {
      return completed(completed);
    } else if (event instanceof SourceEvent.PushesAccepted pushes) {
      Request last = pushes.completions().get(pushes.completions().size() - 1).request();
      return new SourceState(
          pointer,
          last.number(),
          settled + 1,
          pushes.completions(),
          loads,
          paused,
          Health.loaded(last.ended(), Optional.empty()));
    } else if (event instanceof SourceEvent.Polled polled) {
      return new SourceState(
          polled.pointer(),
          head,
          settled + 1,
          latest,
          loads,
          paused,
          Health.loaded(polled.at(), Optional.of(polled.observation())));
    } else if (event instanceof SourceEvent.PointerSet set) {
      return new SourceState(
          set.pointer(), head, settled + 1, latest, loads, paused, health.forgiven());
    } else if (event instanceof SourceEvent.LoadFailed failed) {
      return failed(failed);
    }
    boolean pauses = event instanceof SourceEvent.Paused;
    return new SourceState(
        pointer, head, settled, latest, loads, pauses, pauses ? health : health.forgiven());
  }

  SourceStatus.State whenIdle(boolean scheduled) {
    if (paused) {
      return SourceStatus.State.PAUSED;
    } else if (health.problem().isEmpty()) {
      return SourceStatus.State.IDLE;
    }
    return scheduled ? SourceStatus.State.RETRYING : SourceStatus.State.FAILED;
  }

  private SourceState completed(SourceEvent.RequestCompleted event) {
    Request request = event.completion().request();
    checkArgument(
        request.number() == head + 1, "request %s cannot follow %s", request.number(), head);
    return new SourceState(
        event.pointer(),
        request.number(),
        settled + 1,
        List.of(event.completion()),
        loads.changed(event.load(), load -> load.completed(request.number()), !event.more()),
        paused,
        Health.loaded(request.ended(), Optional.of(event.observation())));
  }

  private SourceState failed(SourceEvent.LoadFailed event) {
    return new SourceState(
        pointer,
        head,
        settled + 1,
        latest,
        loads.changed(event.load(), load -> load.failed(event.problem()), true),
        paused,
        event.ofSource() ? health.failed(event.problem()) : health);
  }
}
