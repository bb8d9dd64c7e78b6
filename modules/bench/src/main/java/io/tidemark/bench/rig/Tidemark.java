package io.tidemark.bench.rig;

import static com.google.common.base.Preconditions.checkState;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.testing.process.HttpCalls;
import io.tidemark.testing.process.NodeProcess;
import io.tidemark.testing.process.Outcome;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The running node, through its command line and HTTP. */
public record Tidemark(Rig rig, NodeProcess node) {
  private static final Pattern SOME_ROWS = Pattern.compile("\"rows\":[1-9]");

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

  /** Times a load until every store has applied it. */
  public Sample loadOverHttp(String source) {
    return loadOverHttp(source, report -> true);
  }

  /** The same for a load that must deliver no row, which a store that overwrites would not show. */
  public Sample loadNothing(String source) {
    return loadOverHttp(source, report -> !SOME_ROWS.matcher(report).find());
  }

  private Sample loadOverHttp(String source, Predicate<String> expected) {
    String path = "/v1/sources/" + source + "/loads?wait=60";
    return Sample.time(
            () -> {
              HttpCalls.Reply reply = node.http().json("POST", path, "{}").succeeded();
              checkState(reply.body().contains("\"state\":\"done\""), "not done: %s", reply.body());
              checkState(expected.test(reply.body()), "not as expected: %s", reply.body());
            })
        .withPeak(node.peakMegabytes());
  }

  /** Drops a source and the store of its name. */
  public void drop(String name) {
    run("drop", "store", name);
    run("drop", "source", name);
  }
}
