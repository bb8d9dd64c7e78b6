package io.tidemark.model.pointer;

import io.tidemark.model.pack.Batch;
import java.util.List;
import java.util.Map;

/**
 * The pointer of files that together are the whole data.
 *
 * @param digest of the files, and of what was selected from them, at the last load
 * @param last those files, in words
 */
public record FileSetPointer(String digest, String last) implements Pointer {
  @Override
  public List<Batch> batches() {
    return List.of();
  }

  @Override
  public Map<String, String> describe() {
    return Map.of("last", last);
  }
}
