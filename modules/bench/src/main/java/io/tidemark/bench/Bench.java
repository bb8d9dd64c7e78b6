package io.tidemark.bench;

import io.tidemark.bench.rig.Rig;
import io.tidemark.bench.scenario.CsvLoads;
import io.tidemark.bench.scenario.Deltas;
import io.tidemark.bench.scenario.Inits;
import io.tidemark.bench.scenario.MariaDbInits;
import io.tidemark.bench.scenario.SmallCalls;
import io.tidemark.bench.scenario.SmallChanges;
import io.tidemark.bench.wide.WideRun;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The benchmark's command. Progress goes to standard error, and the report to standard output. */
@Command(name = "modules/bench/run", description = "Times Tidemark beside psql and its peers.")
public final class Bench implements Callable<Integer> {
  @Option(names = "--rows", description = "Rows of the source table. Default: ${DEFAULT-VALUE}.")
  int rows = 2_000_000;

  @Option(names = "--rounds", description = "Runs of each tool. Default: ${DEFAULT-VALUE}.")
  int rounds = 3;

  @Option(names = "--no-peers", description = "Leave out SeaTunnel and pgloader.")
  boolean noPeers;

  @Option(
      names = "--only",
      paramLabel = "TEXT",
      description = "Only the cases of wide whose name holds this.")
  String only = "";

  @Option(names = "--help", usageHelp = true, description = "Show this text.")
  boolean help;

  @Parameters(
      paramLabel = "JOB",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all but wide.")
  List<Job> jobs = new ArrayList<>();

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Bench()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    List<Job> chosen =
        jobs.isEmpty() ? Stream.of(Job.values()).filter(job -> job != Job.WIDE).toList() : jobs;
    Set<Trial> wanted = EnumSet.noneOf(Trial.class);
    chosen.forEach(job -> wanted.addAll(job.trials()));
    if (noPeers) {
      wanted.removeIf(Trial::isPeer);
    }
    Results results = new Results();
    try (Rig rig = new Rig(rows)) {
      Rounds all = new Rounds(rounds, wanted, results);
      all.play("init", new Inits(rig));
      all.play("delta", new Deltas(rig));
      all.play("small changes", new SmallChanges(rig));
      all.play("CSV", new CsvLoads(rig));
      all.play("MariaDB", new MariaDbInits(rig));
      all.play("calls", new SmallCalls(rig));
      System.out.print(new Report(results).markdown(rig.describe(), rounds, chosen));
      if (chosen.contains(Job.WIDE)) {
        System.out.print(new WideRun(rig, rounds, results).markdown(only));
      }
    }
    results.failures().forEach(failure -> System.out.println("\nFailed: " + failure));
    return results.failures().isEmpty() ? 0 : 1;
  }
}
