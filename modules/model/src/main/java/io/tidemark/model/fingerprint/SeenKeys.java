package io.tidemark.model.fingerprint;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.Shape;

/**
 * The keys of one request, to find a second image with one of them. Any number fit in a small heap.
 */
public final class SeenKeys implements AutoCloseable {
  private final KeyHasher keys;
  private final FingerprintTable seen = new FingerprintTable(0);
  private boolean allDiffer = true;

  public SeenKeys(Shape shape) {
    keys = new KeyHasher(shape);
  }

  /** Says whether the image's key is new. */
  @CanIgnoreReturnValue
  public boolean add(Row image) {
    boolean isNew = seen.addIfAbsent(keys.of(image));
    allDiffer &= isNew;
    return isNew;
  }

  public boolean allDiffer() {
    return allDiffer;
  }

  @Override
  public void close() {
    seen.close();
  }
}
