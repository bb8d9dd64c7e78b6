package io.tidemark.model.request;

import java.util.Locale;

/** What a load is asked to do. */
public enum UpdateMode {
  AUTO,
  INIT,
  INIT_WITHOUT_DATA,
  DELTA,
  FULL;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
