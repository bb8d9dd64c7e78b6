package io.tidemark.model.definition;

import java.util.Locale;

public enum StoreKind {
  STANDARD,
  STAGING,
  MART;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
