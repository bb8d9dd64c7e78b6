package io.tidemark.model.pointer;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.tidemark.model.pack.Batch;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How far a source has delivered. It is stored in the journal, so its JSON form is fixed. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
@JsonSubTypes({
  @JsonSubTypes.Type(value = FilePointer.class, name = "files"),
  @JsonSubTypes.Type(value = FileSetPointer.class, name = "file-set"),
  @JsonSubTypes.Type(value = Pointer.Unset.class, name = "unset"),
  @JsonSubTypes.Type(value = FieldPointer.class, name = "field"),
  @JsonSubTypes.Type(value = WindowPointer.class, name = "window")
})
public sealed interface Pointer
    permits Pointer.Unset, FieldPointer, FilePointer, FileSetPointer, WindowPointer {
  /** The pointer of a source that has never delivered. */
  Pointer NEW = new Unset(false);

  /** The batches, such as fingerprints, that must be kept while this pointer is current. */
  List<Batch> batches();

  /** The pointer for users: named values, such as {@code floor} and {@code highest}. */
  Map<String, String> describe();

  /**
   * No init has been run, or the pointer was reset.
   *
   * @param delivered whether subscribers may hold rows of this source all the same
   * @param digest of the rows that the last load delivered, for a source that is read whole
   */
  record Unset(
      boolean delivered, @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<String> digest)
      implements Pointer {
    public Unset(boolean delivered) {
      this(delivered, Optional.empty());
    }

    @Override
    public List<Batch> batches() {
      return List.of();
    }

    @Override
    public Map<String, String> describe() {
      return Map.of();
    }
  }
}
