package io.tidemark.model.error;

import org.jspecify.annotations.Nullable;

/** The one exception type of Tidemark. Make one with {@link ErrorCode#because}. */
public final class TidemarkException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Problem problem;

  TidemarkException(Problem problem, @Nullable Throwable origin) {
    super(problem.message(), origin);
    this.problem = problem;
  }

  public Problem problem() {
    return problem;
  }
}
