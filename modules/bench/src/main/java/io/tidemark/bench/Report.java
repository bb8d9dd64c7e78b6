package io.tidemark.bench;

import static java.util.stream.Collectors.joining;

import io.tidemark.bench.rig.Sample;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The results as Markdown tables. */
record Report(Results results) {
  String markdown(String setting, int rounds, List<Job> jobs) {
    StringBuilder text = new StringBuilder(setting + " Medians of " + rounds + " rounds.\n");
    if (jobs.equals(List.of(Job.WIDE))) {
      return text.toString();
    }
    text.append(
        "\n| Job | Time | Held against | Ratio | Target | Result |\n|---|---|---|---|---|---|\n");
    jobs.forEach(job -> job.targets().forEach(target -> text.append(verdict(target))));
    results.median(Trial.INIT_LARGE).ifPresent(large -> text.append(memoryVerdict(large)));
    text.append(
        "\n| Run | Median | Each round | Without JVM start | Peak memory |\n|---|---|---|---|---|\n");
    for (Trial trial : Trial.values()) {
      results.median(trial).ifPresent(median -> text.append(figures(trial, median)));
    }
    return text + "\nOn a running node, the peak memory is the node's since its start.\n";
  }

  private String verdict(Target target) {
    String goal = (target.speedUp() ? "at least " : "at most ") + target.factor() + "x";
    Optional<Trial> fastest =
        target.baselines().stream()
            .filter(baseline -> results.median(baseline).isPresent())
            .min(Comparator.comparingDouble(this::seconds));
    Optional<String> time =
        results.median(target.trial()).map(sample -> Sample.format(sample.seconds()));
    if (time.isEmpty() || fastest.isEmpty()) {
      return row(target.trial().title(), time.orElse(""), "", "", goal, "not measured");
    }
    double ratio = target.ratio(seconds(target.trial()), seconds(fastest.get()));
    return row(
        target.trial().title(),
        time.get(),
        fastest.get().title() + ", " + Sample.format(seconds(fastest.get())),
        target.describe(ratio),
        goal,
        target.isMetBy(ratio) ? "met" : "missed");
  }

  private static String memoryVerdict(Sample large) {
    long peak = large.peakMegabytes();
    String result = peak < Job.MOST_MEGABYTES ? "met" : "missed";
    return row(
        "The node's resident memory after that",
        "",
        "",
        peak + " MB",
        "under " + Job.MOST_MEGABYTES + " MB",
        peak == 0 ? "not measured" : result);
  }

  private String figures(Trial trial, Sample median) {
    return row(
        trial.title(),
        Sample.format(median.seconds()),
        results.samples(trial).stream()
            .map(sample -> Sample.format(sample.seconds()))
            .collect(joining(", ")),
        median.startSeconds() > 0 ? Sample.format(median.seconds() - median.startSeconds()) : "",
        median.peakMegabytes() > 0 ? median.peakMegabytes() + " MB" : "");
  }

  private double seconds(Trial trial) {
    return results.median(trial).orElseThrow().seconds();
  }

  private static String row(String... cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}
