package io.tidemark.bench.wide;

import static java.util.stream.Collectors.joining;

import io.tidemark.bench.Results;
import io.tidemark.bench.rig.Checksum;
import io.tidemark.bench.rig.Rig;
import io.tidemark.bench.rig.Sample;
import io.tidemark.bench.rig.Tidemark;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times the features and shapes that have no target of their own, on a small and a large table. */
public final class WideRun {
  private static final int SMALL = 1000;
  private static final String MANY_TABLES = "many small tables";

  private final Rig rig;
  private final int rounds;
  private final Results results;
  private final Timings timings = new Timings();
  private int tables;

  public WideRun(Rig rig, int rounds, Results results) {
    this.rig = rig;
    this.rounds = rounds;
    this.results = results;
  }

  /** Runs the cases whose title holds {@code only}. */
  public String markdown(String only) {
    Map<String, Runnable> cases = new LinkedHashMap<>();
    for (TableCase table : TableCase.deltas()) {
      cases.put(table.title(), eachWay((rows, via) -> load(table, rows, via, false)));
    }
    for (TableCase table : TableCase.replacing()) {
      cases.put(table.title(), eachWay((rows, via) -> load(table, rows, via, true)));
    }
    for (FileCase file : FileCase.all()) {
      cases.put(
          file.title(), eachWay((rows, via) -> file.run(rig, timings, "t" + ++tables, rows, via)));
    }
    cases.put(
        Operations.TITLE,
        eachWay((rows, via) -> new Operations(rig, timings, "t" + ++tables, rows, via).run()));
    cases.put(SlowSource.TITLE, () -> new SlowSource(rig, timings, "t" + ++tables).run());
    cases.keySet().removeIf(title -> !title.contains(only));
    for (int round = 0; round < rounds; round++) {
      cases.entrySet().removeIf(one -> !results.attempt(one.getKey(), one.getValue()));
    }
    // Last and once, since its definitions stay.
    if (MANY_TABLES.contains(only)) {
      results.attempt(MANY_TABLES, () -> manyTables(Math.max(10, rig.rows() / 2000)));
    }
    return timings.markdown();
  }

  private Runnable eachWay(BiConsumer<Integer, Via> run) {
    return () -> {
      for (int rows : new TreeSet<>(List.of(SMALL, rig.rows() / 10))) {
        Stream.of(Via.values()).forEach(via -> run.accept(rows, via));
      }
    };
  }

  private void load(TableCase table, int size, Via via, boolean replaces) {
    int rows = Math.max(10, size / table.weight());
    String name = "t" + ++tables;
    UnaryOperator<String> fill =
        text -> text.replace("@", name).replace("#", Integer.toString(rows));
    Tidemark tidemark = rig.tidemark();
    rig.source()
        .execute(
            fill.apply(
                "CREATE TABLE @ AS SELECT "
                    + table.columns()
                    + " FROM generate_series(1, #) n; "
                    + table.prepare()));
    rig.source().execute("VACUUM ANALYZE " + name);
    tidemark.apply(
        fill.apply("@: {connection: erp, table: @, figures: [amount], " + table.source() + "}"),
        fill.apply("@: {" + table.store() + " from: {source: @}}"));
    BiConsumer<String, Runnable> step =
        (title, load) -> {
          rig.checkpoint();
          Sample sample = tidemark.time(load);
          Checksum.of(rig.source(), table.compared().formatted(name))
              .check(rig.target(), table.compared().formatted("ods." + name));
          timings.add(table.title(), title, rows, via, sample);
        };
    Runnable load = () -> via.load(tidemark, name, "auto");
    step.accept("init", load);
    rig.source().execute(fill.apply(table.change()));
    step.accept("a tenth changed", load);
    step.accept(
        "nothing new",
        replaces ? load : () -> Tidemark.checkNoRows(via.load(tidemark, name, "auto")));
    tidemark.drop(name);
    rig.source().execute("DROP TABLE " + name);
  }

  private void manyTables(int count) {
    List<String> names = IntStream.range(0, count).mapToObj(number -> "small" + number).toList();
    for (String name : names) {
      rig.source()
          .execute(
              "CREATE TABLE %1$s AS SELECT n AS id, '%1$s' AS name, now() AS changed_at FROM generate_series(1, 10) n"
                  .formatted(name));
    }
    String file =
        rig.configuration(
            names.stream()
                .map(
                    "%1$s: {connection: erp, table: %1$s, key: [id], delta: {field: changed_at}}"
                        ::formatted)
                .collect(joining(", ")),
            names.stream().map(Tidemark::store).collect(joining(", ")));
    String[] load = Stream.concat(Stream.of("load"), names.stream()).toArray(String[]::new);
    timings.add(MANY_TABLES, "apply", count, Via.COMMAND, rig.tidemark().time("apply", file));
    Sample init = rig.tidemark().time(load);
    for (String name : names) {
      Checksum.of(rig.source(), "TABLE " + name).check(rig.target(), "TABLE ods." + name);
    }
    timings.add(MANY_TABLES, "init", count, Via.COMMAND, init);
    timings.add(MANY_TABLES, "nothing new", count, Via.COMMAND, rig.tidemark().time(load));
    timings.add(
        MANY_TABLES,
        "nothing new, with none named",
        count,
        Via.COMMAND,
        rig.tidemark().time("load"));
    timings.add(MANY_TABLES, "status", count, Via.COMMAND, rig.tidemark().time("status"));
  }
}
