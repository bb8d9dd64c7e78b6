package io.tidemark.testing.process;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;

/**
 * How a program ended.
 *
 * @param peakMegabytes its resident memory at the last look, or 0 where the system does not tell
 */
public record Outcome(int status, String out, String err, Duration time, long peakMegabytes) {
  /** Throws with the program's messages unless it ended with status 0. */
  @CanIgnoreReturnValue
  public Outcome succeeded() {
    if (status != 0) {
      throw new IllegalStateException("Ended with status " + status + ": " + err + out);
    }
    return this;
  }
}
