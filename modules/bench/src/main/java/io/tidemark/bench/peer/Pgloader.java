package io.tidemark.bench.peer;

import io.tidemark.bench.rig.Rig;
import io.tidemark.bench.rig.Sample;
import io.tidemark.testing.process.Processes;
import java.nio.file.Path;

/** pgloader, with the fastest settings found. */
public record Pgloader(Rig rig) {
  private static final String JOB =
      """
      LOAD DATABASE FROM %s INTO %s
      WITH data only, prefetch rows = 25000, batch rows = 25000, concurrency = 2, workers = 4
      %s;
      """;

  public static boolean isInstalled() {
    return Processes.run(new ProcessBuilder("sh", "-c", "command -v pgloader")).status() == 0;
  }

  /** Fills the target database's table {@code cost_item}. */
  public Sample copyFromPostgres() {
    return copy(
        new Psql(rig).url("source"),
        "INCLUDING ONLY TABLE NAMES MATCHING 'cost_item' IN SCHEMA 'public'");
  }

  public Sample copyFromMariaDb(int port) {
    return copy(
        "mysql://root@127.0.0.1:" + port + "/source",
        "SET PostgreSQL PARAMETERS timezone TO 'UTC' ALTER SCHEMA 'source' RENAME TO 'public'");
  }

  private Sample copy(String from, String clauses) {
    Path job = rig.write("job.load", JOB.formatted(from, new Psql(rig).url("target"), clauses));
    return Sample.of(
        Processes.succeed("pgloader", "--root-dir", rig.folder() + "/", job.toString()));
  }
}
