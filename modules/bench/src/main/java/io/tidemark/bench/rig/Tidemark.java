package io.tidemark.bench.rig;

import static com.google.common.base.Preconditions.checkState;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.testing.process.NodeProcess;
import io.tidemark.testing.process.Outcome;
import java.util.regex.Pattern;

/** The running node, through its command line and HTTP. */
public record Tidemark(Rig rig, NodeProcess node) {
  private static final Pattern SOME_ROWS = Pattern.compile("\"rows\" ?: ?[1-9]");

  /** A standard store with its source's name. */
  public static String store(String name) {
    return "%1$s: {from: {source: %1$s}}".formatted(name);
  }

  public void apply(String sources, String stores) {
    run("apply", rig.configuration(sources, stores));
  }

  @CanIgnoreReturnValue
  public Outcome run(String... arguments) {
    return node.cli().succeed(arguments);
  }

  /** Times a whole command, after a checkpoint. */
  public Sample time(String... arguments) {
    rig.checkpoint();
    return Sample.of(run(arguments)).withPeak(node.peakMegabytes());
  }

  public Sample time(Runnable calls) {
    return Sample.time(calls).withPeak(node.peakMegabytes());
  }

  /** Returns when every store has applied the load, with the report. */
  @CanIgnoreReturnValue
  public String loadOverHttp(String source, String mode) {
    String report =
        node.http()
            .json(
                "POST", "/v1/sources/" + source + "/loads?wait=60", "{\"mode\": \"" + mode + "\"}")
            .succeeded()
            .body();
    checkState(report.contains("\"state\":\"done\""), "not done: %s", report);
    return report;
  }

  /** Fails if a load has delivered a row, which a store that overwrites would not show. */
  public static void checkNoRows(String report) {
    checkState(!SOME_ROWS.matcher(report).find(), "not as expected: %s", report);
  }

  /** Drops a source and the store of its name. */
  public void drop(String name) {
    run("drop", "store", name);
    run("drop", "source", name);
  }
}
