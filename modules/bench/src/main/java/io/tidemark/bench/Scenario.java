package io.tidemark.bench;

/** Trials that share their set-up. */
public interface Scenario {
  /** Plays those of its trials that are wanted. */
  void play(Rounds rounds);
}
