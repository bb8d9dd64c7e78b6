package io.tidemark.model.pointer;

import static com.google.common.base.Preconditions.checkArgument;

import io.tidemark.model.pack.Batch;
import io.tidemark.model.selection.Selection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The pointer of a delta by field.
 *
 * @param parts one for each init; no row belongs to two
 * @param sides the tracks of what is read beside the parts
 * @param keys where deletes are found by comparing
 * @param strays whether subscribers may hold rows that belong to no part
 */
public record FieldPointer(
    List<Part> parts,
    Map<Side, Track> sides,
    Optional<KeyList> keys,
    Optional<History> history,
    boolean strays)
    implements Pointer {
  /** The selection of one init, with its own floor. It has no track where a change table has. */
  public record Part(Selection selection, Optional<Track> track) {}

  public enum Side {
    /** Rows that belong to no part, or are flagged as deleted, and so must leave the stores. */
    OUTSIDE,
    DELETED_KEYS,
    CHANGED_KEYS;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  public FieldPointer {
    checkArgument(!parts.isEmpty(), "a pointer starts with an init");
    parts = List.copyOf(parts);
    sides = Collections.unmodifiableMap(new TreeMap<>(sides));
  }

  @Override
  public List<Batch> batches() {
    Stream<Track> tracks =
        Stream.concat(
            parts.stream().flatMap(part -> part.track().stream()), sides.values().stream());
    return Stream.concat(
            tracks.flatMap(track -> track.batches().stream()),
            keys.map(KeyList::batch).filter(batch -> batch.rows() > 0).stream())
        .toList();
  }

  @Override
  public Map<String, String> describe() {
    Map<String, String> values = new LinkedHashMap<>();
    for (Part part : parts) {
      String suffix = part.selection().isAll() ? "" : " where " + part.selection();
      part.track().ifPresent(track -> values.putAll(track.describe(suffix)));
    }
    sides.forEach(
        (side, track) -> {
          if (side != Side.OUTSIDE) {
            values.putAll(track.describe(side == Side.CHANGED_KEYS ? "" : " of " + side));
          }
        });
    return values;
  }
}
