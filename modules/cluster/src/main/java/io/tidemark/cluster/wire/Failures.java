package io.tidemark.cluster.wire;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import org.slf4j.Logger;

/** Turns the failures of background work into problems. */
public final class Failures {
  private Failures() {}

  /** Logs one line, with a stack trace only where the fault is Tidemark's own. */
  public static Problem logged(Logger log, String subject, Throwable failure) {
    Problem problem = Problem.of(failure);
    log.warn(
        "{}: {}", subject, problem.cause(), problem.code() == ErrorCode.INTERNAL ? failure : null);
    return problem;
  }
}
