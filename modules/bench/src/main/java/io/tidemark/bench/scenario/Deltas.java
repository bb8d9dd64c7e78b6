package io.tidemark.bench.scenario;

import io.tidemark.bench.Rounds;
import io.tidemark.bench.Scenario;
import io.tidemark.bench.Trial;
import io.tidemark.bench.peer.Psql;
import io.tidemark.bench.peer.SeaTunnel;
import io.tidemark.bench.rig.CostItems;
import io.tidemark.bench.rig.Rig;
import io.tidemark.bench.rig.Sample;
import io.tidemark.bench.rig.Tidemark;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Each round changes a tenth of the table, and each tool brings its own copy up to date. */
public final class Deltas implements Scenario {
  private final Rig rig;
  private String changedRows = "";

  public Deltas(Rig rig) {
    this.rig = rig;
  }

  @Override
  public void play(Rounds rounds) {
    if (!rounds.wants(Trial.DELTA)) {
      return;
    }
    CostItems items = rig.costItems();
    Psql psql = new Psql(rig);
    Map<Trial, Supplier<Sample>> trials = new HashMap<>();

    init("plain", Tidemark.store("plain"));
    trials.put(Trial.DELTA, () -> checked(rig.tidemark().time("load", "plain"), "ods.plain"));
    if (rounds.wants(Trial.DELTA_MART)) {
      init("summed", CostItems.storeAndMart("summed"));
      trials.put(
          Trial.DELTA_MART,
          () -> {
            Sample sample = rig.tidemark().time("load", "summed");
            items.checkWithMart(rig.target(), "summed");
            return sample;
          });
    }
    if (rounds.wants(Trial.DELTA_FLOOR)) {
      trials.put(Trial.DELTA_FLOOR, peer("by_psql", psql::upsert));
    }
    if (rounds.wants(Trial.DELTA_SEATUNNEL)) {
      trials.put(Trial.DELTA_SEATUNNEL, peer("by_seatunnel", new SeaTunnel(rig)::upsert));
    }
    rounds.interleave(round -> change(items), trials);
  }

  private void change(CostItems items) {
    String now = rig.source().rows("SELECT now()").get(0);
    changedRows = "SELECT * FROM cost_item WHERE changed_at > '" + now + "'";
    items.changeATenth("clock_timestamp()");
    // Every tool finds its table as autovacuum would leave it, and none shares the cores with that.
    rig.target().execute("VACUUM ANALYZE");
  }

  private void init(String name, String stores) {
    rig.tidemark().apply(rig.costItems().source(name), stores);
    rig.tidemark().run("load", name);
  }

  private Supplier<Sample> peer(String table, BiFunction<String, String, Sample> upsert) {
    Psql psql = new Psql(rig);
    psql.initOf(table, () -> psql.copy("cost_item", table));
    return () -> {
      rig.checkpoint();
      return checked(upsert.apply(changedRows, table), table);
    };
  }

  private Sample checked(Sample sample, String table) {
    rig.costItems().check(rig.target(), table);
    return sample;
  }
}
