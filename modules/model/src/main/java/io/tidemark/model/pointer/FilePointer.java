package io.tidemark.model.pointer;

import io.tidemark.model.pack.Batch;
import io.tidemark.model.selection.Selection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How far a set of files has been taken. The source's receipts, numbered in the order in which they
 * were given, say which files.
 *
 * @param since the number of the first receipt that counts; earlier ones precede a new start
 * @param next the number of the next receipt
 * @param last what was taken last, in words
 * @param selections those of the inits, whose union later files are read for
 * @param whole where the files together are the whole data, a digest of them as last read
 */
public record FilePointer(
    long since, long next, String last, List<Selection> selections, Optional<String> whole)
    implements Pointer {
  @Override
  public List<Batch> batches() {
    return List.of();
  }

  @Override
  public Map<String, String> describe() {
    return last.isEmpty() ? Map.of() : Map.of("last", last);
  }
}
