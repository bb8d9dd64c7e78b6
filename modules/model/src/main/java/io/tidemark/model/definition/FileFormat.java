package io.tidemark.model.definition;

import java.util.Optional;

/** Settles what a file or a push leaves ambiguous. */
public record FileFormat(
    Optional<String> separator,
    Optional<String> decimal,
    Optional<String> dateFormat,
    Optional<String> encoding) {
  public static final FileFormat DETECTED =
      new FileFormat(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
}
