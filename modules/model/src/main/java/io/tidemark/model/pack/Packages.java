package io.tidemark.model.pack;

import io.tidemark.model.error.ErrorCode;
import java.util.UUID;

/** Where packages are kept. Safe for several threads. */
public interface Packages {
  /** Stores a package durably. A batch's packages may be stored in any order. */
  void write(UUID batch, int number, byte[] data);

  /** A stored package. Throws {@link ErrorCode#GONE} where there is none. */
  byte[] read(UUID batch, int number);
}
