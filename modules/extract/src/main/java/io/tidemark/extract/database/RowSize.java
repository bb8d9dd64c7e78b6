package io.tidemark.extract.database;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.pack.BatchWriter;
import io.tidemark.model.row.ColumnType;

/** The limit on a source's rows, which each dialect enforces before a row reaches the heap. */
public final class RowSize {
  public static final int LIMIT = BatchWriter.MAX_ROW_BYTES;

  private RowSize() {}

  /** Whether the type sets no limit of its own. */
  public static boolean isUnbounded(ColumnType type) {
    return switch (type.kind()) {
      case TEXT, BYTEA, OTHER -> type.modifiers().isEmpty();
      default -> false;
    };
  }

  public static TidemarkException refusal(long atLeast) {
    return ErrorCode.TOO_LARGE.because(
        "A row of the source has %d bytes or more, and the limit is %d MB."
            .formatted(atLeast, LIMIT >> 20),
        "Leave the large column out with \"fields\", or the row with \"select\".");
  }
}
