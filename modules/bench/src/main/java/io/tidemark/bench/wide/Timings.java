package io.tidemark.bench.wide;

import io.tidemark.bench.rig.Sample;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The samples of the wide cases, by case, step and size. */
final class Timings {
  private record Line(String title, String step, int rows) {}

  private final Map<Line, List<Sample>> samples = new LinkedHashMap<>();

  void add(String title, String step, int rows, Sample sample) {
    System.err.println(title + ", " + step + ", " + rows + ": " + Sample.format(sample.seconds()));
    samples.computeIfAbsent(new Line(title, step, rows), unused -> new ArrayList<>()).add(sample);
  }

  String markdown() {
    StringBuilder text =
        new StringBuilder(
            "\n| Case | Step | Size | Median | Node's peak memory so far |\n|---|---|---|---|---|\n");
    samples.forEach(
        (line, all) -> {
          Sample median = Sample.median(all);
          String peak = median.peakMegabytes() > 0 ? median.peakMegabytes() + " MB" : "";
          text.append(
              String.format(
                  Locale.ROOT,
                  "| %s | %s | %,d | %s | %s |\n",
                  line.title,
                  line.step,
                  line.rows,
                  Sample.format(median.seconds()),
                  peak));
        });
    return text.toString();
  }
}
