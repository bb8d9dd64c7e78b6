package io.tidemark.model.definition;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.google.common.collect.Sets;
import io.tidemark.model.selection.Selection;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How a source finds what changed. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Delta.None.class, name = "none"),
  @JsonSubTypes.Type(value = Delta.Full.class, name = "full"),
  @JsonSubTypes.Type(value = Delta.ByField.class, name = "field"),
  @JsonSubTypes.Type(value = Delta.Replace.class, name = "replace")
})
public sealed interface Delta {
  /** Each new file, or each push, is a request. */
  record None() implements Delta {}

  /** Each load reads everything. Tables and queries with no {@code delta} have this too. */
  record Full() implements Delta {}

  /**
   * Delta by a field.
   *
   * @param fields the first that is not NULL counts
   * @param safetyTime {@code safety} written with a unit
   * @param safetyCount {@code safety} written as a bare number: days, or values of a numeric field
   * @param sharedSafety the file's top-level {@code safety}, for timestamp fields that name none
   * @param changeTable where present, the fields are this table's, and it lists changed keys
   */
  record ByField(
      List<String> fields,
      Optional<StampType> type,
      Optional<Duration> safetyTime,
      Optional<Long> safetyCount,
      Optional<Duration> sharedSafety,
      Optional<Duration> holdBack,
      Optional<ZoneId> zone,
      Optional<String> changeTable)
      implements Delta {}

  /**
   * Delta by replacing a selection.
   *
   * @param fixed the conditions with fixed values
   * @param windows the conditions that move with the key date, by field
   */
  record Replace(Selection fixed, Map<String, Window> windows) implements Delta {
    public Set<String> fields() {
      return Sets.union(fixed.fields(), windows.keySet());
    }
  }

  /** Both ends are inclusive, and count units from the key date. A missing end is open. */
  record Window(Optional<Integer> from, Optional<Integer> to, Unit unit) {}

  enum Unit {
    DAY,
    MONTH,
    YEAR;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
