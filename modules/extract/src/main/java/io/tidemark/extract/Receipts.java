package io.tidemark.extract;

import io.tidemark.model.request.Receipt;
import java.util.List;

/** The files that a source has taken. */
public interface Receipts {
  /** All of them, oldest first. A name occurs once, with its latest digest. */
  List<Receipt> all();
}
