package io.tidemark.model.configuration;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.error.TidemarkException;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/** Gathers what is wrong with a file, so that its user can mend all of it in one go. */
public final class Mistakes {
  private static final int MAX_REPORTED = 20;

  private final Set<Problem> problems = new LinkedHashSet<>();

  /** Runs a step, and says whether it passed. */
  @CanIgnoreReturnValue
  public boolean attempt(Runnable step) {
    try {
      step.run();
      return true;
    } catch (TidemarkException e) {
      add(e);
      return false;
    }
  }

  /** Throws once there are more than anyone would read. */
  public void add(TidemarkException mistake) {
    problems.add(mistake.problem());
    if (problems.size() >= MAX_REPORTED) {
      throwIfAny();
    }
  }

  public void throwIfAny() {
    Optional<Problem> all =
        problems.stream()
            .reduce(
                (earlier, later) ->
                    new Problem(
                        ErrorCode.INVALID,
                        earlier.message() + "\n" + later.cause(),
                        later.remedy()));
    if (all.isPresent()) {
      throw all.get().exception();
    }
  }
}
