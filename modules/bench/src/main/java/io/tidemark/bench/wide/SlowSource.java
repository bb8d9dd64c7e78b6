package io.tidemark.bench.wide;

import io.tidemark.bench.rig.CostItems;
import io.tidemark.bench.rig.Rig;
import io.tidemark.bench.rig.Sample;
import io.tidemark.bench.rig.Tidemark;
import io.tidemark.testing.TestDatabase;

/**
 * An init from a source that waits for its storage. A policy that sleeps 10 ms for each thousandth
 * row stands for that.
 */
record SlowSource(Rig rig, Timings timings, String name) {
  static final String TITLE = "slow source";

  void run() {
    CostItems items = rig.costItems(name, rig.rows() / 2);
    rig.source()
        .execute(
            """
        CREATE ROLE %1$s LOGIN; GRANT SELECT ON %1$s TO %1$s; ALTER TABLE %1$s ENABLE ROW LEVEL SECURITY;
        CREATE POLICY waits ON %1$s
        USING (CASE WHEN document_no %% 250 = 0 AND line_no = 1 THEN pg_sleep(0.01) IS NOT NULL ELSE true END)"""
                .formatted(name));
    TestDatabase slow =
        new TestDatabase(rig.source().url().replace("user=postgres", "user=" + name));
    rig.tidemark()
        .run(
            "apply",
            rig.configuration(
                name,
                slow,
                items.source(name).replace("connection: erp", "connection: " + name),
                Tidemark.store(name)));

    timings.add(
        TITLE,
        "a count on one connection, by SQL",
        rig.rows() / 2,
        Via.HTTP,
        Sample.time(
            () ->
                slow.execute(
                    "SET max_parallel_workers_per_gather = 0; SELECT count(*) FROM " + name)));
    Sample init = rig.tidemark().time(() -> rig.tidemark().loadOverHttp(name, "auto"));
    items.check(rig.target(), "ods." + name);
    timings.add(TITLE, "init", rig.rows() / 2, Via.HTTP, init);
    rig.tidemark().drop(name);
  }
}
