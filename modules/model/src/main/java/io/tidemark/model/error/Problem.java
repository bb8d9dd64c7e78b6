package io.tidemark.model.error;

import com.google.common.base.Throwables;

/** A failure as users see it: what kind, where and why, and what to do. */
public record Problem(ErrorCode code, String cause, String remedy) {

  /** The problem that a failure carries, at any depth, or else an internal one. */
  public static Problem of(Throwable failure) {
    for (Throwable link : Throwables.getCausalChain(failure)) {
      if (link instanceof TidemarkException known) {
        return known.problem();
      }
    }
    return new Problem(
        ErrorCode.INTERNAL,
        "Tidemark failed unexpectedly: " + Throwables.getRootCause(failure),
        "The node's log has the details. Please report this.");
  }

  /** The same problem, with its place (such as {@code tidemark.yaml:14}) put first. */
  public Problem at(String place) {
    return new Problem(code, place + ": " + cause, remedy);
  }

  public String message() {
    return remedy.isEmpty() ? cause : cause + "\n" + remedy;
  }

  public TidemarkException exception() {
    return new TidemarkException(this, null);
  }
}
