package io.tidemark.extract.delta;

import io.tidemark.model.pack.Batch;
import io.tidemark.model.pack.Packages;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Row;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The keys of rows that now lie above a settled range. Those that were within it have left it. For
 * one thread.
 */
public final class Departures {
  private final RowHasher keys;
  private final Packages packages;
  private final Set<Long> above = new HashSet<>();

  /** {@code key} is as {@link Identity#keyAmong} gives it. */
  public Departures(List<Column> key, Packages packages) {
    keys = new RowHasher(key, key);
    this.packages = packages;
  }

  public void add(Row key) {
    above.add(keys.of(key).first());
  }

  public int keys() {
    return above.size();
  }

  /** The stamps that the rows which left have had. */
  public List<Long> stampsIn(Batch fingerprints) {
    if (above.isEmpty()) {
      return List.of();
    }
    List<Long> stamps = new ArrayList<>();
    FingerprintLog.read(
        packages,
        fingerprints,
        (key, row, stamp) -> {
          if (above.contains(key)) {
            stamps.add(stamp);
          }
        });
    return stamps;
  }

  /** Stores the fingerprints of the other rows. */
  public Batch remainderOf(Batch fingerprints) {
    try (FingerprintLog remainder = new FingerprintLog()) {
      FingerprintLog.read(
          packages,
          fingerprints,
          (key, row, stamp) -> {
            if (!above.contains(key)) {
              remainder.add(key, row, stamp);
            }
          });
      return remainder.write(packages, stamp -> true);
    }
  }
}
