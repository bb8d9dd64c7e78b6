package io.tidemark.system.cluster;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Threads that each repeat one task, and the violations that they find. */
final class Crew implements AutoCloseable {
  private final List<Thread> threads = new ArrayList<>();
  private final List<Throwable> violations = new CopyOnWriteArrayList<>();
  private volatile boolean stopped;

  /** A task that throws has found a violation, and ends. */
  void repeat(String name, int pauseMillis, Runnable task) {
    Thread thread =
        new Thread(
            () -> {
              while (!stopped) {
                task.run();
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(pauseMillis));
              }
            },
            name);
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler((ended, violation) -> violations.add(violation));
    thread.start();
    threads.add(thread);
  }

  /** Throws the first violation. */
  void check() {
    if (!violations.isEmpty()) {
      throw new AssertionError(violations.get(0).getMessage(), violations.get(0));
    }
  }

  @Override
  public void close() {
    stopped = true;
    threads.forEach(Uninterruptibles::joinUninterruptibly);
  }
}
