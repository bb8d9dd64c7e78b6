package io.tidemark.bench.wide;

import io.tidemark.bench.peer.Psql;
import io.tidemark.bench.rig.CostItems;
import io.tidemark.bench.rig.Rig;
import io.tidemark.bench.rig.Sample;
import io.tidemark.bench.rig.Tidemark;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * A table's CSV exports as a source.
 *
 * @param more further keys of a source that reads the file. Empty for one that it is pushed to.
 * @param whole whether the second export has all rows, and not just the changed ones
 */
record FileCase(String title, Optional<String> more, boolean whole) {
  static List<FileCase> all() {
    return List.of(
        new FileCase("file of changes", Optional.of(""), false),
        new FileCase("file with a delta field", Optional.of(", delta: {field: changed_at}"), true),
        new FileCase("full file", Optional.of(", delta: full"), true),
        new FileCase("pushed file", Optional.empty(), false));
  }

  void run(Rig rig, Timings timings, String name, int rows, Via via) {
    CostItems items = rig.costItems(name, rows);
    Tidemark tidemark = rig.tidemark();
    String origin = more.map(keys -> "files: " + name + ".csv" + keys).orElse("push: true");
    tidemark.apply(CostItems.csvSource(name, origin), Tidemark.store(name));
    Path file = rig.folder().resolve(name + ".csv");
    BiConsumer<String, String> step =
        (what, condition) -> {
          new Psql(rig).writeCsv("SELECT * FROM " + name + " WHERE " + condition, file);
          rig.checkpoint();
          Sample sample =
              tidemark.time(
                  more.isEmpty()
                      ? () -> via.push(tidemark, name, file)
                      : () -> via.load(tidemark, name, "auto"));
          items.check(rig.target(), "ods." + name);
          timings.add(title, what, rows, via, sample);
        };
    step.accept("init", "true");
    String before = rig.source().rows("SELECT now()").get(0);
    items.changeATenth("now()");
    step.accept("a tenth changed", whole ? "true" : "changed_at > '" + before + "'");
    tidemark.drop(name);
  }
}
