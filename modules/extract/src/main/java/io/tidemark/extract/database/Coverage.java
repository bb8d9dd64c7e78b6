package io.tidemark.extract.database;

import io.tidemark.model.checksum.ChecksumSql;
import io.tidemark.model.checksum.Checksums;
import io.tidemark.model.pointer.FieldPointer;
import io.tidemark.model.pointer.WindowPointer;
import io.tidemark.model.selection.Selection;
import java.util.List;
import java.util.stream.Stream;

/** The rows of a source that its stores should have, going by its pointer. */
final class Coverage {
  private Coverage() {}

  static Checksums checksums(Load load, ChecksumSql checksums) {
    SourceSql sql = load.sql();
    return load.inSnapshot(
        () -> {
          Checksums sums = new Checksums();
          load.session().execute(ChecksumSql.SETTINGS);
          load.session()
              .read(
                  checksums.ofFeed(sql.from(), predicate(load), sql::value),
                  Checksums.COLUMNS,
                  sums::add);
          return sums;
        });
  }

  /** The rows of all of a pointer's parts. */
  static String ofParts(SourceSql sql, Layout layout, FieldPointer pointer) {
    return SourceSql.anyOf(
        pointer.parts().stream().map(part -> sql.live(layout, part.selection())).toList());
  }

  /** The rows of the init's selection and of all windows since. */
  static String ofWindows(Load load, List<Selection> replaced) {
    SourceSql sql = load.sql();
    Layout layout = load.layout();
    List<String> selections =
        Stream.concat(
                Stream.of(sql.matches(layout.select())),
                replaced.stream().map(window -> sql.within(layout.select(), window)))
            .toList();
    return SourceSql.and(SourceSql.anyOf(selections), sql.notFlagged(layout));
  }

  private static String predicate(Load load) {
    Layout layout = load.layout();
    if (load.job().pointer() instanceof FieldPointer pointer) {
      return ofParts(load.sql(), layout, pointer);
    } else if (load.job().pointer() instanceof WindowPointer pointer) {
      return ofWindows(load, pointer.windows());
    }
    return load.sql().live(layout, Selection.ALL);
  }
}
