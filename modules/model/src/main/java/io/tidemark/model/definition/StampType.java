package io.tidemark.model.definition;

import java.util.Locale;

/** How a delta field spells its value. */
public enum StampType {
  DATE,
  TIMESTAMP,
  UTC,
  NUMERIC,
  DATS,
  SAP_TIMESTAMP,
  SAP_TIMESTAMP_LONG;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
