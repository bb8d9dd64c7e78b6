package io.tidemark.model.definition;

import java.util.Locale;

/** What a store keeps: rows with a change log, every image as it came, or sums. */
public enum StoreKind {
  STANDARD,
  STAGING,
  MART;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
