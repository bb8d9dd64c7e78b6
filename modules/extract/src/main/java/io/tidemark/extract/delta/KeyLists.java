package io.tidemark.extract.delta;

import io.tidemark.extract.Job;
import io.tidemark.model.pack.PackageFormat;
import io.tidemark.model.pointer.KeyList;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Row;
import java.util.List;
import java.util.function.Consumer;

/** Reads the keys that a pointer has stored. */
public final class KeyLists {
  private KeyLists() {}

  /** Gives a list's rows in the columns as they are now. */
  public static void read(Job job, KeyList list, List<Column> columns, Consumer<Row> rows) {
    Projection widen = new Projection(list.columns(), columns);
    PackageFormat.read(
        job.packages(),
        list.batch(),
        (mode, row, fault) -> {
          job.cancellation().check();
          rows.accept(widen.apply(row));
        });
  }
}
