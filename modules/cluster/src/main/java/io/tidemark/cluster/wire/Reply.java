package io.tidemark.cluster.wire;

import io.tidemark.model.error.Problem;

/** An actor's answer. Any question may be answered with a {@link Refusal}. */
public interface Reply extends Message {
  record Done() implements Reply {}

  record Refusal(Problem problem) implements Reply {}
}
