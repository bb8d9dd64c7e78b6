package io.tidemark.extract;

import io.tidemark.model.error.ErrorCode;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Lets another thread end an extraction, and the query that it waits for. */
public final class Cancellation {
  private final List<Runnable> actions = new CopyOnWriteArrayList<>();
  private volatile boolean cancelled;

  /** Ends a registration. */
  public interface Registration extends AutoCloseable {
    @Override
    void close();
  }

  /** Runs the registered actions on the caller's thread. They may block. */
  public void cancel() {
    cancelled = true;
    actions.forEach(Runnable::run);
  }

  public Registration onCancel(Runnable action) {
    actions.add(action);
    check();
    return () -> actions.remove(action);
  }

  public boolean isCancelled() {
    return cancelled;
  }

  public void check() {
    if (cancelled) {
      throw ErrorCode.CANCELLED.because("The load was cancelled.", "Nothing of it was delivered.");
    }
  }
}
