package io.tidemark.model.definition;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** How a source learns of deleted rows. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Deletes.KeyTable.class, name = "table"),
  @JsonSubTypes.Type(value = Deletes.Flag.class, name = "flag"),
  @JsonSubTypes.Type(value = Deletes.Compare.class, name = "compare")
})
public sealed interface Deletes {
  /** A table of deleted keys, read by its own delta field. */
  record KeyTable(String table, String field) implements Deletes {}

  record Flag(String field) implements Deletes {}

  record Compare() implements Deletes {}
}
