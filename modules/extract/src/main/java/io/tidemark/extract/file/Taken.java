package io.tidemark.extract.file;

import com.google.common.base.Joiner;
import io.tidemark.model.request.Receipt;
import java.util.OptionalLong;

/**
 * What a receipt says of a file.
 *
 * @param number its place in the order in which the source's files were taken
 * @param bytes the digest of its bytes
 * @param heldAbove the stamp above which its rows still wait, where {@code hold_back} kept any
 */
record Taken(
    String name,
    long number,
    Outcome outcome,
    String bytes,
    RowsDigest.Value rows,
    OptionalLong heldAbove) {
  enum Outcome {
    /** Its rows are part of the source's stock. */
    LOADED,
    /** It is known, and none of its rows count. */
    SKIPPED,
    /** Only some of its rows count, or those of an earlier version. */
    DIVERGED
  }

  static Taken of(Receipt receipt) {
    String[] parts = receipt.digest().split(" ", -1);
    return new Taken(
        receipt.name(),
        Long.parseLong(parts[1]),
        Outcome.valueOf(parts[2]),
        parts[0],
        new RowsDigest.Value(
            Long.parseLong(parts[3]), Long.parseLong(parts[4]), Long.parseLong(parts[5])),
        parts.length > 6 ? OptionalLong.of(Long.parseLong(parts[6])) : OptionalLong.empty());
  }

  /** Under a name that leaves its own free for another file. */
  Taken asEarlierVersion() {
    String earlier = name + " (as file number " + number + ")";
    return new Taken(earlier, number, outcome, bytes, rows, heldAbove);
  }

  Receipt receipt() {
    String held = heldAbove.isPresent() ? " " + heldAbove.getAsLong() : "";
    return new Receipt(
        name,
        Joiner.on(' ').join(bytes, number, outcome, rows.count(), rows.sum(), rows.keys()) + held);
  }
}
