package io.tidemark.bench;

import java.util.List;
import java.util.Locale;

/**
 * Holds a trial's time against that of the fastest of its baselines.
 *
 * @param speedUp whether {@code factor} is the least speed-up, and not the greatest share of time
 */
record Target(Trial trial, List<Trial> baselines, double factor, boolean speedUp) {
  static Target faster(Trial trial, double factor, Trial... baselines) {
    return new Target(trial, List.of(baselines), factor, true);
  }

  static Target atMost(Trial trial, double factor, Trial baseline) {
    return new Target(trial, List.of(baseline), factor, false);
  }

  double ratio(double seconds, double baselineSeconds) {
    return speedUp ? baselineSeconds / seconds : seconds / baselineSeconds;
  }

  boolean isMetBy(double ratio) {
    return speedUp ? ratio >= factor : ratio <= factor;
  }

  String describe(double ratio) {
    return String.format(Locale.ROOT, speedUp ? "%.2fx as fast" : "%.3fx the time", ratio);
  }
}
