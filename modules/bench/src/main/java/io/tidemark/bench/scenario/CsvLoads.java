package io.tidemark.bench.scenario;

import io.tidemark.bench.Rounds;
import io.tidemark.bench.Scenario;
import io.tidemark.bench.Trial;
import io.tidemark.bench.peer.Psql;
import io.tidemark.bench.rig.CostItems;
import io.tidemark.bench.rig.Rig;
import io.tidemark.bench.rig.Sample;
import io.tidemark.bench.rig.Tidemark;
import java.nio.file.Path;
import java.util.Map;

/** The table as one CSV file: loaded, pushed, and read by psql. */
public record CsvLoads(Rig rig) implements Scenario {

  @Override
  public void play(Rounds rounds) {
    if (!rounds.wants(Trial.CSV_FLOOR)) {
      return;
    }
    rig.costItems();
    Psql psql = new Psql(rig);
    Path file = rig.folder().resolve("items.csv");
    psql.writeCsv("TABLE cost_item", file);
    rounds.interleave(
        Map.of(
            Trial.CSV_FILE, () -> tidemark("files: items.csv", "load", "csv"),
            Trial.CSV_PUSH, () -> tidemark("push: true", "push", "csv", file.toString()),
            Trial.CSV_FLOOR, () -> Inits.peer(rig, () -> psql.readCsv(file, "cost_item"))));
  }

  private Sample tidemark(String origin, String... command) {
    rig.tidemark().apply(CostItems.csvSource("csv", origin), Tidemark.store("csv"));
    return Inits.tidemark(rig, "csv", command);
  }
}
