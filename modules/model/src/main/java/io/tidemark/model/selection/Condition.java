package io.tidemark.model.selection;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.Optional;

/** A condition on one field. Values are text, and are read as the field's type. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Condition.Equal.class, name = "equal"),
  @JsonSubTypes.Type(value = Condition.Null.class, name = "null"),
  @JsonSubTypes.Type(value = Condition.Range.class, name = "range"),
  @JsonSubTypes.Type(value = Condition.Like.class, name = "like"),
  @JsonSubTypes.Type(value = Condition.Not.class, name = "not"),
  @JsonSubTypes.Type(value = Condition.AnyOf.class, name = "any"),
  @JsonSubTypes.Type(value = Condition.AllOf.class, name = "all")
})
public sealed interface Condition {
  record Equal(String value) implements Condition {}

  record Null() implements Condition {}

  /** Both ends are inclusive. At least one is there. */
  record Range(Optional<String> from, Optional<String> to) implements Condition {
    public Range {
      checkArgument(from.isPresent() || to.isPresent(), "a range needs an end");
    }
  }

  /** A pattern of SQL's LIKE, in which a backslash escapes. */
  record Like(String pattern) implements Condition {}

  /** Holds for every value for which {@code condition} does not, NULL included. */
  record Not(Condition condition) implements Condition {}

  record AnyOf(List<Condition> conditions) implements Condition {}

  record AllOf(List<Condition> conditions) implements Condition {}
}
