package io.tidemark.bench.wide;

import io.tidemark.bench.peer.Psql;
import io.tidemark.bench.rig.CostItems;
import io.tidemark.bench.rig.Rig;
import io.tidemark.bench.rig.Sample;
import io.tidemark.bench.rig.Tidemark;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * A table's CSV exports as a source.
 *
 * @param origin the source's keys that say where its rows come from, with {@code @} for its name
 * @param whole whether the second export has all rows, and not just the changed ones
 */
record FileCase(String title, String origin, boolean whole) {
  static List<FileCase> all() {
    return List.of(
        new FileCase("file of changes", "files: @.csv", false),
        new FileCase("file with a delta field", "files: @.csv, delta: {field: changed_at}", true),
        new FileCase("full file", "files: @.csv, delta: full", true),
        new FileCase("pushed file", "push: true", false));
  }

  void run(Rig rig, Timings timings, String name, int rows) {
    CostItems items = rig.costItems(name, rows);
    Tidemark tidemark = rig.tidemark();
    tidemark.apply(CostItems.csvSource(name, origin.replace("@", name)), Tidemark.store(name));
    Path file = rig.folder().resolve(name + ".csv");
    BiConsumer<String, String> step =
        (what, condition) -> {
          new Psql(rig).writeCsv("SELECT * FROM " + name + " WHERE " + condition, file);
          Sample sample =
              origin.startsWith("push")
                  ? tidemark.time("push", name, file.toString())
                  : tidemark.time("load", name);
          items.check(rig.target(), "ods." + name);
          timings.add(title, what, rows, sample);
        };
    step.accept("init", "true");
    String before = rig.source().rows("SELECT now()").get(0);
    items.changeATenth("now()");
    step.accept("a tenth changed", whole ? "true" : "changed_at > '" + before + "'");
    tidemark.drop(name);
  }
}
