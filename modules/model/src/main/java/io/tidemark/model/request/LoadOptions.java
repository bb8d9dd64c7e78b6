package io.tidemark.model.request;

import io.tidemark.model.selection.Selection;
import java.time.LocalDate;
import java.util.Optional;

/**
 * The flags of {@code load}.
 *
 * @param select as written, not yet resolved
 * @param force load files although a store would count their rows again
 * @param skip mark such files as known, and deliver nothing of them
 */
public record LoadOptions(
    UpdateMode mode, Selection select, Optional<LocalDate> asOf, boolean force, boolean skip) {
  public static final LoadOptions AUTO = of(UpdateMode.AUTO);

  public static LoadOptions of(UpdateMode mode) {
    return new LoadOptions(mode, Selection.ALL, Optional.empty(), false, false);
  }
}
