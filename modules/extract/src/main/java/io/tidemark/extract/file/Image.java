package io.tidemark.extract.file;

import io.tidemark.model.pack.Fault;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import org.jspecify.annotations.Nullable;

/**
 * One image of a file. Its row is valid only until the next is read, unless it is a {@link #copy}.
 */
record Image(RecordMode mode, Row row, @Nullable Fault fault) {
  boolean takesBack() {
    return takesBack(mode);
  }

  static boolean takesBack(RecordMode mode) {
    return mode.reversesSigns() || mode == RecordMode.DELETE;
  }

  Image copy() {
    return new Image(mode, row.copy(), fault);
  }
}
