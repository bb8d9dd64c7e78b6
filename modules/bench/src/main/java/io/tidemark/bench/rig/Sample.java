package io.tidemark.bench.rig;

import com.google.common.math.Quantiles;
import io.tidemark.testing.process.Outcome;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One measured run.
 *
 * @param startSeconds the part before a peer's job was submitted, or 0
 * @param peakMegabytes resident memory, or 0 if it was not measured
 */
public record Sample(double seconds, double startSeconds, long peakMegabytes) {
  public static Sample of(Outcome outcome) {
    return new Sample(outcome.succeeded().time().toNanos() / 1e9, 0, outcome.peakMegabytes());
  }

  public static Sample time(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return new Sample((System.nanoTime() - start) / 1e9, 0, 0);
  }

  /** The median time, with the highest peak. */
  public static Sample median(List<Sample> samples) {
    return new Sample(
        Quantiles.median().compute(samples.stream().map(Sample::seconds).toList()),
        Quantiles.median().compute(samples.stream().map(Sample::startSeconds).toList()),
        samples.stream().mapToLong(Sample::peakMegabytes).max().orElseThrow());
  }

  /** For work so short that one run says little. */
  public static Sample medianOf(int runs, Supplier<Sample> run) {
    return median(Stream.generate(run).limit(runs).toList());
  }

  public Sample withPeak(long megabytes) {
    return new Sample(seconds, startSeconds, megabytes);
  }

  public static String format(double seconds) {
    return seconds < 1
        ? String.format(Locale.ROOT, "%.1f ms", seconds * 1000)
        : String.format(Locale.ROOT, "%.2f s", seconds);
  }
}
