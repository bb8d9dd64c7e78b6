package io.tidemark.bench.scenario;

import io.tidemark.bench.Rounds;
import io.tidemark.bench.Scenario;
import io.tidemark.bench.Trial;
import io.tidemark.bench.peer.Psql;
import io.tidemark.bench.rig.CostItems;
import io.tidemark.bench.rig.Rig;
import io.tidemark.bench.rig.Sample;
import io.tidemark.bench.rig.Tidemark;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Loads that find little or nothing, on a table of the usual size and on one ten times as large.
 */
public record SmallChanges(Rig rig) implements Scenario {
  private static final int RUNS = 11;

  @Override
  public void play(Rounds rounds) {
    if (rounds.wants(Trial.INIT_LARGE, Trial.SMALL_LARGE)) {
      initLarge(rounds);
    }
    if (!rounds.wants(Trial.SMALL, Trial.IDLE)) {
      return;
    }
    CostItems items = rig.costItems("quiet_item", rig.rows());
    rig.tidemark().apply(items.source("quiet"), CostItems.storeAndMart("quiet"));
    rig.tidemark().run("load", "quiet");
    rig.target().execute("VACUUM ANALYZE");
    rounds.interleave(Map.of(Trial.IDLE, () -> idle(items)));
    if (rounds.wants(Trial.IDLE_AFTER_BULK)) {
      // The newest stamps stay above the floor however old they are, so nobody need wait a day.
      changeInBulk(items, "clock_timestamp() - interval '1 day'");
      rounds.interleave(Map.of(Trial.IDLE_AFTER_BULK, () -> idle(items)));
    }
    rounds.interleave(
        Map.of(
            Trial.SMALL,
            () -> small(items, "quiet"),
            Trial.SMALL_LARGE,
            () -> small(large(), "large")));
    if (rounds.wants(Trial.SMALL_AFTER_BULK)) {
      changeInBulk(items, "clock_timestamp()");
      rounds.interleave(Map.of(Trial.SMALL_AFTER_BULK, () -> small(items, "quiet")));
    }
  }

  private void changeInBulk(CostItems items, String stamp) {
    items.changeATenth(stamp);
    rig.tidemark().run("load", "quiet");
    rig.target().execute("VACUUM ANALYZE");
  }

  private void initLarge(Rounds rounds) {
    rig.tidemark().apply(large().source("large"), Tidemark.store("large"));
    rounds.once(
        Trial.INIT_LARGE,
        () -> {
          Sample sample = rig.tidemark().time("load", "large");
          large().check(rig.target(), "ods.large");
          return sample;
        });
    rounds.once(
        Trial.INIT_LARGE_FLOOR,
        () ->
            Inits.peer(
                rig, large(), "large_item", () -> new Psql(rig).copy("large_item", "large_item")));
    if (rounds.wants(Trial.SMALL_LARGE)) {
      rig.tidemark().apply(large().source("large"), CostItems.storeAndMart("large"));
      rig.tidemark().run("load", "large");
    }
  }

  private CostItems large() {
    return rig.costItems("large_item", rig.rows() * 10);
  }

  private Sample idle(CostItems items) {
    return loads(
        items,
        "quiet",
        () ->
            rig.tidemark()
                .time(() -> Tidemark.checkNoRows(rig.tidemark().loadOverHttp("quiet", "auto"))));
  }

  private Sample small(CostItems items, String source) {
    return loads(
        items,
        source,
        () -> {
          items.changeAHundred();
          return rig.tidemark().time(() -> rig.tidemark().loadOverHttp(source, "auto"));
        });
  }

  private Sample loads(CostItems items, String source, Supplier<Sample> load) {
    rig.checkpoint();
    Sample sample = Sample.medianOf(RUNS, load);
    items.checkWithMart(rig.target(), source);
    return sample;
  }
}
