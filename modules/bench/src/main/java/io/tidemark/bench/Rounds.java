package io.tidemark.bench;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.bench.rig.Sample;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs the wanted trials of a scenario in interleaved rounds, each round in another order. */
public final class Rounds {
  private final int count;
  private final Set<Trial> wanted;
  private final Results results;

  Rounds(int count, Set<Trial> wanted, Results results) {
    this.count = count;
    this.wanted = wanted;
    this.results = results;
  }

  public boolean wants(Trial... trials) {
    return Stream.of(trials).anyMatch(wanted::contains);
  }

  public void interleave(Map<Trial, Supplier<Sample>> trials) {
    interleave(round -> {}, trials);
  }

  /** {@code prepare} gets the round's number, from 1. */
  public void interleave(IntConsumer prepare, Map<Trial, Supplier<Sample>> trials) {
    List<Trial> order = new ArrayList<>(new TreeSet<>(trials.keySet()));
    order.retainAll(wanted);
    for (int round = 1; round <= count && !order.isEmpty(); round++) {
      prepare.accept(round);
      order.removeIf(trial -> !measure(trial, requireNonNull(trials.get(trial))));
      Collections.rotate(order, -1);
    }
  }

  /** For a trial that is too long to repeat. */
  public void once(Trial trial, Supplier<Sample> run) {
    if (wants(trial)) {
      measure(trial, run);
    }
  }

  void play(String name, Scenario scenario) {
    results.attempt("Set-up of " + name, () -> scenario.play(this));
  }

  @CanIgnoreReturnValue
  private boolean measure(Trial trial, Supplier<Sample> run) {
    boolean right = results.attempt(trial.title(), () -> results.add(trial, run.get()));
    if (!right) {
      results.discard(trial);
    }
    return right;
  }
}
