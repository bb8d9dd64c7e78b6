package io.tidemark.bench.wide;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.tidemark.bench.rig.Sample;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The samples of the wide cases, by case, step and size. */
final class Timings {
  private record Line(String title, String step, int rows) {}

  private final Map<Line, ListMultimap<Via, Sample>> samples = new LinkedHashMap<>();

  void add(String title, String step, int rows, Via via, Sample sample) {
    System.err.printf(
        "%s, %s, %d, %s: %s%n", title, step, rows, via, Sample.format(sample.seconds()));
    samples
        .computeIfAbsent(new Line(title, step, rows), unused -> ArrayListMultimap.create())
        .put(via, sample);
  }

  String markdown() {
    StringBuilder text =
        new StringBuilder(
            "\n| Case | Step | Size | HTTP | Command | Node's peak memory so far |\n|---|---|---|---|---|---|\n");
    samples.forEach(
        (line, all) -> {
          long peak = Sample.median(List.copyOf(all.values())).peakMegabytes();
          text.append(
              String.format(
                  Locale.ROOT,
                  "| %s | %s | %,d | %s | %s | %s |\n",
                  line.title,
                  line.step,
                  line.rows,
                  median(all.get(Via.HTTP)),
                  median(all.get(Via.COMMAND)),
                  peak > 0 ? peak + " MB" : ""));
        });
    return text.toString();
  }

  private static String median(List<Sample> some) {
    return some.isEmpty() ? "" : Sample.format(Sample.median(some).seconds());
  }
}
