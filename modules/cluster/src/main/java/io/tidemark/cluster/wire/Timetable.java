package io.tidemark.cluster.wire;

import io.tidemark.model.definition.Schedule;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** When the next run of some scheduled work is due. */
public final class Timetable {
  private final int spread;
  private Optional<Schedule> schedule = Optional.empty();
  private Optional<Instant> due = Optional.empty();

  public Timetable(UUID generation) {
    spread = generation.hashCode();
  }

  /** Takes on a schedule. A run that was missed since {@code lastRun} is due at once. */
  public void follow(Optional<Schedule> wanted, Optional<Instant> lastRun, Instant now) {
    if (!wanted.equals(schedule)) {
      schedule = wanted;
      due =
          wanted.map(
              times ->
                  lastRun.isEmpty() && times instanceof Schedule.Every
                      ? now
                      : times.next(lastRun.orElse(now), spread));
    }
  }

  /** Times that passed during a run are skipped, so runs neither overlap nor pile up. */
  public void ran(Instant now) {
    due = schedule.map(times -> times.next(now, spread));
  }

  public void dueAt(Instant time) {
    due = schedule.map(times -> time);
  }

  public Optional<Instant> due() {
    return due;
  }

  public boolean isCron() {
    return schedule.filter(Schedule.Cron.class::isInstance).isPresent();
  }
}
