package io.tidemark.extract.file;

import io.tidemark.model.request.Receipt;

/**
 * What a receipt says of a file.
 *
 * @param number its place in the order in which the source's files were taken
 * @param bytes the digest of its bytes
 */
record Taken(String name, long number, Outcome outcome, String bytes, RowsDigest.Value rows) {
  enum Outcome {
    /** Its rows are part of the source's stock. */
    LOADED,
    /** It is known, and none of its rows count. */
    SKIPPED,
    /** An earlier version of it was loaded, and this one skipped. */
    DIVERGED
  }

  static Taken of(Receipt receipt) {
    String[] parts = receipt.digest().split(" ", -1);
    return new Taken(
        receipt.name(),
        Long.parseLong(parts[1]),
        Outcome.valueOf(parts[2]),
        parts[0],
        new RowsDigest.Value(Long.parseLong(parts[3]), Long.parseLong(parts[4])));
  }

  Receipt receipt() {
    return new Receipt(
        name, bytes + " " + number + " " + outcome + " " + rows.count() + " " + rows.sum());
  }
}
