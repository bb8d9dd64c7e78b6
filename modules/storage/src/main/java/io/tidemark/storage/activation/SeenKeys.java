package io.tidemark.storage.activation;

import io.tidemark.model.fingerprint.FingerprintTable;
import io.tidemark.model.fingerprint.KeyHasher;
import io.tidemark.model.row.Shape;

/**
 * The keys of one request, to find a second image with one of them. Any number fit in a small heap.
 */
public final class SeenKeys implements AutoCloseable {
  private final KeyHasher keys;
  private final FingerprintTable seen = new FingerprintTable(0);
  private long images;

  public SeenKeys(Shape shape) {
    keys = new KeyHasher(shape);
  }

  /** Says whether all keys are still different. */
  public boolean addAll(Images more) {
    more.forEach(
        (mode, image, fault) -> {
          images++;
          seen.addIfAbsent(keys.of(image));
        });
    return seen.size() == images;
  }

  @Override
  public void close() {
    seen.close();
  }
}
