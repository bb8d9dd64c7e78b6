package io.tidemark.client;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Asks again for a while, when a node is busy or briefly away. */
final class Retries {
  // Longer than a failover.
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(45);
  private static final long PAUSE_MILLIS = 1000;

  private Retries() {}

  /** For any call: a busy node has done nothing. */
  static <T> T whileBusy(Supplier<T> call) {
    return retry(call, ErrorCode.BUSY::equals);
  }

  /** For calls that do no harm when they are taken twice. */
  static <T> T whileAway(Supplier<T> call) {
    return retry(call, ErrorCode::retriable);
  }

  private static <T> T retry(Supplier<T> call, Predicate<ErrorCode> passing) {
    long firstFailure = 0;
    for (int attempt = 0; ; attempt++) {
      try {
        return call.get();
      } catch (TidemarkException e) {
        firstFailure = attempt == 0 ? System.nanoTime() : firstFailure;
        if (!passing.test(e.problem().code())
            || System.nanoTime() - firstFailure > PATIENCE_NANOS) {
          throw e;
        }
        pause();
      }
    }
  }

  private static void pause() {
    try {
      Thread.sleep(PAUSE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ErrorCode.CANCELLED.because("The call was interrupted.", "", e);
    }
  }
}
