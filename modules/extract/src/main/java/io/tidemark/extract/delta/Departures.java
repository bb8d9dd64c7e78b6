package io.tidemark.extract.delta;

import io.tidemark.model.pack.Batch;
import io.tidemark.model.pack.Packages;
import io.tidemark.model.pointer.Track;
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
public final class Departures implements AutoCloseable {
  private final RowHasher keys;
  private final Packages packages;
  private final Set<Long> above = new HashSet<>();
  private final FingerprintLog departed = new FingerprintLog();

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

  /**
   * Finds the rows that have left a range since it was stored, and gives the stamps that they had.
   */
  public List<Long> findIn(Track.Settled range) {
    range
        .departed()
        .ifPresent(
            earlier ->
                FingerprintLog.read(
                    packages,
                    earlier,
                    (key, row, stamp) -> {
                      above.remove(key);
                      departed.add(key, row, stamp);
                    }));
    List<Long> stamps = new ArrayList<>();
    if (!above.isEmpty()) {
      FingerprintLog.read(
          packages,
          range.fingerprints(),
          (key, row, stamp) -> {
            if (above.contains(key)) {
              stamps.add(stamp);
              departed.add(key, row, stamp);
            }
          });
    }
    return stamps;
  }

  /** Stores the fingerprints of those that were found, and of all that had left before. */
  public Batch store() {
    return departed.write(packages, stamp -> true);
  }

  @Override
  public void close() {
    departed.close();
  }
}
