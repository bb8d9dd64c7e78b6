package io.tidemark.model.pointer;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.selection.Selection;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The pointer of a delta by replacing a selection.
 *
 * @param keyDate that of the last load
 * @param replaced the key dates whose windows have been replaced since the init, or since the
 *     window was defined anew
 * @param windows all that has been replaced since the init
 * @param keys each delivered key with its window fields, where these can change
 * @param digest of the rows that the last delta delivered in its window
 */
public record WindowPointer(
    LocalDate keyDate,
    Optional<Span> replaced,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<Selection> windows,
    Optional<KeyList> keys,
    @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<String> digest)
    implements Pointer {

  public static WindowPointer ofInit(LocalDate keyDate, Optional<KeyList> keys) {
    return new WindowPointer(keyDate, Optional.empty(), List.of(), keys, Optional.empty());
  }

  public WindowPointer at(LocalDate date) {
    return new WindowPointer(date, replaced, windows, keys, Optional.empty());
  }

  public WindowPointer with(Optional<KeyList> delivered, Optional<String> itsDigest) {
    return new WindowPointer(keyDate, replaced, windows, delivered, itsDigest);
  }

  /** Both ends are inclusive. */
  public record Span(LocalDate first, LocalDate last) {
    public Span {
      checkArgument(!last.isBefore(first), "a span cannot end before it starts");
    }

    public Span join(Span other) {
      return new Span(
          first.isBefore(other.first) ? first : other.first,
          last.isAfter(other.last) ? last : other.last);
    }
  }

  @Override
  public List<Batch> batches() {
    return keys.map(KeyList::batch).filter(batch -> batch.rows() > 0).stream().toList();
  }

  @Override
  public Map<String, String> describe() {
    return Map.of("key date", keyDate.toString());
  }
}
