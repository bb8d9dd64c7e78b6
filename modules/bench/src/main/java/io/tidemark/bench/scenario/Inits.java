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
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The whole table into an empty target, and the comparison of the two. */
public record Inits(Rig rig) implements Scenario {
  private static final String COPY = "cost_item";

  @Override
  public void play(Rounds rounds) {
    Map<Trial, Supplier<Sample>> trials = new HashMap<>();
    trials.put(Trial.INIT, this::load);
    trials.put(Trial.INIT_COLD, this::coldRun);
    trials.put(Trial.INIT_FLOOR, () -> peer(rig, () -> new Psql(rig).copy("cost_item", COPY)));
    trials.put(
        Trial.INIT_SEATUNNEL, () -> peer(rig, () -> new SeaTunnel(rig).copyFromPostgres(COPY)));
    if (Pgloader.isInstalled()) {
      trials.put(Trial.INIT_PGLOADER, () -> peer(rig, new Pgloader(rig)::copyFromPostgres));
    }
    if (rounds.wants(Trial.VERIFY)) {
      rig.tidemark().apply(rig.costItems().source("compared"), Tidemark.store("compared"));
      rig.tidemark().run("load", "compared");
      rig.target().execute("VACUUM ANALYZE ods.compared");
      trials.put(Trial.VERIFY, () -> rig.tidemark().time("verify", "compared"));
    }
    rounds.interleave(trials);
  }

  /** Times, checks and drops a peer's copy in the table {@code cost_item}. */
  static Sample peer(Rig rig, Supplier<Sample> fill) {
    return peer(rig, rig.costItems(), COPY, fill);
  }

  static Sample peer(Rig rig, CostItems items, String copy, Supplier<Sample> fill) {
    Sample sample = new Psql(rig).initOf(copy, fill);
    items.check(rig.target(), copy);
    rig.target().execute("DROP TABLE " + copy);
    return sample;
  }

  /** Times a command that fills the store {@code name}, checks it, and drops it with its source. */
  static Sample tidemark(Rig rig, String name, String... command) {
    Sample sample = rig.tidemark().time(command);
    rig.costItems().check(rig.target(), "ods." + name);
    rig.tidemark().drop(name);
    return sample;
  }

  private Sample load() {
    rig.tidemark().apply(rig.costItems().source("init"), Tidemark.store("init"));
    return tidemark(rig, "init", "load", "init");
  }

  private Sample coldRun() {
    String file = rig.configuration(rig.costItems().source("cold"), Tidemark.store("cold"));
    TestDatabase empty = rig.createDatabase("cold");
    rig.checkpoint();
    Sample sample = Sample.of(rig.launcher().run("run", file, "--db", empty.url()));
    rig.costItems().check(empty, "ods.cold");
    // Autovacuum would otherwise work on the new table during the next run.
    rig.createDatabase("cold");
    return sample;
  }
}
