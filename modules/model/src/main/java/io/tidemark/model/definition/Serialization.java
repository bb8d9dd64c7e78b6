package io.tidemark.model.definition;

import java.util.Locale;

/** The order that a queue keeps for every subscriber. */
public enum Serialization {
  PACKAGE,
  REQUEST,
  NONE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
