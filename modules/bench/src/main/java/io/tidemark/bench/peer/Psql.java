package io.tidemark.bench.peer;

import static com.google.common.base.Preconditions.checkState;

import io.tidemark.bench.rig.CostItems;
import io.tidemark.bench.rig.Rig;
import io.tidemark.bench.rig.Sample;
import io.tidemark.testing.process.Processes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The floor: binary COPY through a pipe, with no queue, change log or recovery. */
public record Psql(Rig rig) {
  private static final String UPSERT =
      """
      INSERT INTO %s TABLE changed ON CONFLICT (area, document_no, line_no) DO UPDATE
      SET period = excluded.period, cost_center = excluded.cost_center,
        cost_element = excluded.cost_element, posting_date = excluded.posting_date,
        amount = excluded.amount, quantity = excluded.quantity, currency = excluded.currency,
        item_text = excluded.item_text, changed_at = excluded.changed_at""";

  /** Times a tool that fills an empty table of the target database, and then the table's key. */
  public Sample initOf(String table, Supplier<Sample> fill) {
    rig.target()
        .execute(
            "DROP TABLE IF EXISTS %1$s; CREATE TABLE %1$s (%2$s)"
                .formatted(table, CostItems.COLUMNS));
    rig.checkpoint();
    Sample filled = fill.get();
    Sample keyed =
        Sample.time(
            () ->
                rig.target()
                    .execute("ALTER TABLE " + table + " ADD PRIMARY KEY (" + CostItems.KEY + ")"));
    return new Sample(
        filled.seconds() + keyed.seconds(), filled.startSeconds(), filled.peakMegabytes());
  }

  public Sample copy(String from, String table) {
    return pipe(from, "COPY " + table + " FROM STDIN BINARY");
  }

  public Sample upsert(String query, String table) {
    return pipe(
        "(" + query + ")",
        "CREATE TEMPORARY TABLE changed (LIKE " + table + ")",
        "COPY changed FROM STDIN BINARY",
        UPSERT.formatted(table));
  }

  public Sample readCsv(Path file, String table) {
    return Sample.of(
        Processes.run(
            command("target", "\\copy " + table + " FROM pstdin CSV HEADER")
                .redirectInput(file.toFile())));
  }

  /** Writes a query of the source database to a file, with a header. */
  public void writeCsv(String query, Path file) {
    String quoted = file.toString().replace("'", "''");
    Processes.run(command("source", "\\copy (" + query + ") TO '" + quoted + "' CSV HEADER"))
        .succeeded();
  }

  private Sample pipe(String from, String... statements) {
    List<ProcessBuilder> pipeline =
        List.of(
            command("source", "COPY " + from + " TO STDOUT BINARY"), command("target", statements));
    pipeline.forEach(stage -> stage.redirectError(ProcessBuilder.Redirect.INHERIT));
    return Sample.time(
        () -> {
          try {
            for (Process stage : ProcessBuilder.startPipeline(pipeline)) {
              checkState(stage.waitFor() == 0, "psql failed");
            }
          } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
          }
        });
  }

  private ProcessBuilder command(String database, String... statements) {
    List<String> command =
        new ArrayList<>(List.of("psql", "-Xq1", "-v", "ON_ERROR_STOP=1", url(database)));
    for (String statement : statements) {
      command.addAll(List.of("-c", statement));
    }
    return new ProcessBuilder(command);
  }

  public String url(String database) {
    return "postgresql://postgres@127.0.0.1:" + rig.port() + "/" + database;
  }
}
