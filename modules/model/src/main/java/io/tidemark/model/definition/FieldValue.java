package io.tidemark.model.definition;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.Optional;

/** What a feed puts into a store's field. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
@JsonSubTypes({
  @JsonSubTypes.Type(value = FieldValue.Field.class, name = "field"),
  @JsonSubTypes.Type(value = FieldValue.Constant.class, name = "constant")
})
public sealed interface FieldValue {
  record Field(String name) implements FieldValue {}

  /** Text that is read as the store field's type. Empty for NULL. */
  record Constant(Optional<String> value) implements FieldValue {}
}
