package io.tidemark.bench;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.bench.rig.Sample;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The samples of a run, and what failed in it. */
public final class Results {
  private final Map<Trial, List<Sample>> samples = new HashMap<>();
  private final List<String> failures = new ArrayList<>();

  void add(Trial trial, Sample sample) {
    System.err.println(trial.title() + ": " + Sample.format(sample.seconds()));
    samples.computeIfAbsent(trial, unused -> new ArrayList<>()).add(sample);
  }

  /** A tool that was wrong once has no time. */
  void discard(Trial trial) {
    samples.remove(trial);
  }

  List<Sample> samples(Trial trial) {
    return samples.getOrDefault(trial, List.of());
  }

  Optional<Sample> median(Trial trial) {
    return Optional.ofNullable(samples.get(trial)).map(Sample::median);
  }

  /** Notes a failure and goes on, so that it does not cost the rest of a long run. */
  @CanIgnoreReturnValue
  public boolean attempt(String name, Runnable work) {
    try {
      work.run();
      return true;
    } catch (RuntimeException e) {
      failures.add(name + ": " + e);
      System.err.println(name + " failed: " + e);
      return false;
    }
  }

  List<String> failures() {
    return failures;
  }
}
