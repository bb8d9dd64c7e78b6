package io.tidemark.model.pointer;

import static java.util.stream.Collectors.joining;

import io.tidemark.model.pack.Batch;
import io.tidemark.model.selection.Selection;
import java.util.LinkedHashMap;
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
 * @param selections those of the inits; later files are read for their union
 * @param strays whether subscribers may hold rows outside these selections
 * @param track where the source has a delta field
 */
public record FilePointer(
    long since,
    long next,
    String last,
    List<Selection> selections,
    boolean strays,
    Optional<Track> track)
    implements Pointer {
  @Override
  public List<Batch> batches() {
    return track.map(Track::batches).orElse(List.of());
  }

  @Override
  public Map<String, String> describe() {
    Map<String, String> values = new LinkedHashMap<>();
    values.put("last", last);
    track.ifPresent(present -> values.putAll(present.describe("")));
    if (!selections.contains(Selection.ALL)) {
      values.put("selected", selections.stream().map(Selection::toString).collect(joining("; ")));
    }
    return values;
  }
}
