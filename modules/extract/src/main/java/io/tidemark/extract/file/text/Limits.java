package io.tidemark.extract.file.text;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.pack.BatchWriter;

/** The most that a file or a push may hold. Reading stops as soon as one is passed. */
public final class Limits {
  /** As many as a PostgreSQL table can have. */
  public static final int COLUMNS = 1600;

  public static final int JSON_DEPTH = 100;

  /** The header must end within so many characters. */
  static final int HEAD_CHARS = 256 << 10;

  private Limits() {}

  public static TidemarkException tooManyColumns(String place) {
    return ErrorCode.TOO_LARGE.because(
        place + ": there are more than " + COLUMNS + " columns, which is the limit.",
        "Split the columns over several sources.");
  }

  public static TidemarkException rowTooLarge(String place) {
    return ErrorCode.TOO_LARGE.because(
        place
            + ": the row is larger than the limit of "
            + (BatchWriter.MAX_ROW_BYTES >> 20)
            + " MB.",
        "Look there for a quote that is never closed, or leave the large value out.");
  }
}
