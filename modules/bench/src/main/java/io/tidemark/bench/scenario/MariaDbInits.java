package io.tidemark.bench.scenario;

import io.tidemark.bench.Rounds;
import io.tidemark.bench.Scenario;
import io.tidemark.bench.Trial;
import io.tidemark.bench.peer.Pgloader;
import io.tidemark.bench.peer.Psql;
import io.tidemark.bench.peer.SeaTunnel;
import io.tidemark.bench.rig.CostItems;
import io.tidemark.bench.rig.Rig;
import io.tidemark.bench.rig.Sample;
import io.tidemark.bench.rig.Tidemark;
import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestMariaDb;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The init of the same rows from MariaDB. */
public record MariaDbInits(Rig rig) implements Scenario {
  private static final String LOAD =
      """
      LOAD DATA INFILE '%s' INTO TABLE cost_item FIELDS TERMINATED BY ',' IGNORE 1 LINES
      (area, document_no, line_no, period, cost_center, cost_element, posting_date, amount,
        @quantity, currency, @text, @stamp)
      SET quantity = nullif(@quantity, ''), item_text = nullif(@text, ''), changed_at = replace(@stamp, '+00', '')""";

  @Override
  public void play(Rounds rounds) {
    if (!rounds.wants(Trial.MARIADB) || !TestMariaDb.isInstalled()) {
      return;
    }
    TestMariaDb server = TestMariaDb.shared();
    TestDatabase source = fill(server);
    Map<Trial, Supplier<Sample>> trials = new HashMap<>();
    trials.put(Trial.MARIADB, () -> load(source));
    trials.put(
        Trial.MARIADB_SEATUNNEL,
        () ->
            Inits.peer(rig, () -> new SeaTunnel(rig).copyFromMariaDb(server.port(), "cost_item")));
    if (Pgloader.isInstalled()) {
      trials.put(
          Trial.MARIADB_PGLOADER,
          () -> Inits.peer(rig, () -> new Pgloader(rig).copyFromMariaDb(server.port())));
    }
    rounds.interleave(trials);
  }

  private TestDatabase fill(TestMariaDb server) {
    rig.costItems();
    Path file = rig.folder().resolve("mariadb.csv");
    new Psql(rig).writeCsv("TABLE cost_item ORDER BY " + CostItems.KEY, file);
    server.database("mysql").execute("CREATE DATABASE source; SET GLOBAL time_zone = '+00:00'");
    TestDatabase source = server.database("source");
    source.execute(
        "CREATE TABLE cost_item (%s, PRIMARY KEY (%s), INDEX (changed_at))"
            .formatted(CostItems.COLUMNS.replace("timestamptz", "datetime(6)"), CostItems.KEY));
    source.execute(LOAD.formatted(file));
    return source;
  }

  private Sample load(TestDatabase source) {
    String file =
        rig.configuration(
            "maria",
            source,
            rig.costItems().source("maria").replace("erp", "maria"),
            Tidemark.store("maria"));
    rig.tidemark().run("apply", file);
    return Inits.tidemark(rig, "maria", "load", "maria");
  }
}
