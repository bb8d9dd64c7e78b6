package io.tidemark.extract.file;

import io.tidemark.extract.file.value.ValueReader;
import org.jspecify.annotations.Nullable;

/** Reads a soft-delete column, of whatever type. */
final class DeleteFlag {
  private DeleteFlag() {}

  /** True, a number other than 0, any date, and any text but a blank or a spelling of no. */
  static boolean isSet(@Nullable Object value) {
    if (value instanceof Boolean set) {
      return set;
    } else if (value instanceof Number number) {
      return number.doubleValue() != 0;
    } else if (value instanceof String text) {
      return !text.isBlank() && ValueReader.truth(text).orElse(true);
    }
    return value != null;
  }
}
