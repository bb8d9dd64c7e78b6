package io.tidemark.server.http;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;

/** A caller's wait, spent in short steps so that a node that is stopping can answer early. */
public final class Patience {
  private static final long STEP_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final long deadline;
  private final Lanes lanes;

  Patience(Duration wait, Lanes lanes) {
    this.deadline = System.nanoTime() + wait.toNanos();
    this.lanes = lanes;
  }

  public boolean isSpent() {
    return lanes.draining() || deadline - System.nanoTime() <= 0;
  }

  public Duration left() {
    return Duration.ofNanos(Math.max(0, deadline - System.nanoTime()));
  }

  public Duration nextStep() {
    return Duration.ofNanos(Math.min(STEP_NANOS, left().toNanos()));
  }

  /** Asks until the answer is final or the time is up. {@code ask} waits as long as it is told. */
  public <T> T await(Function<Duration, T> ask, Predicate<T> isFinal) {
    T answer;
    do {
      answer = ask.apply(nextStep());
    } while (!isFinal.test(answer) && !isSpent());
    return answer;
  }
}
