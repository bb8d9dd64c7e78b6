package io.tidemark.storage.export;

/** The cells of a CSV record as PostgreSQL writes it: each is quoted whole, or holds no quote. */
final class CsvCells {
  private CsvCells() {}

  /** The place of the comma or line end after the cell. */
  static int end(byte[] record, int start) {
    boolean quoted = false;
    int at = start;
    for (; quoted || (record[at] != ',' && record[at] != '\n'); at++) {
      quoted ^= record[at] == '"';
    }
    return at;
  }

  /** Puts the cell's value in the place of its quoted form, and gives the value's length. */
  static int unquote(byte[] record, int start, int end) {
    if (record[start] != '"') {
      return end - start;
    }
    int length = 0;
    for (int at = start + 1; at < end - 1; at += record[at] == '"' ? 2 : 1) {
      record[start + length++] = record[at];
    }
    return length;
  }
}
