package io.tidemark.model.plan;

import com.google.common.collect.Sets;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Widening;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Tells the changes of a source's or store's columns that stored rows can follow from the rest. */
final class ShapeChanges {
  private ShapeChanges() {}

  static Optional<Breach> breaking(Shape before, Shape after) {
    // A field that is gained may be a figure.
    Set<String> figuresOfOldFields =
        Sets.intersection(Set.copyOf(after.figures()), Set.copyOf(before.names()));
    return Breach.ifDiffers(before.key(), after.key(), "key")
        .or(() -> columns(before, after))
        .or(
            () ->
                Breach.ifDiffers(
                    new TreeSet<>(before.figures()), new TreeSet<>(figuresOfOldFields), "figures"));
  }

  /** The fields that a shape gains or widens. */
  static List<String> notes(Shape before, Shape after) {
    List<String> notes = new ArrayList<>();
    for (Column column : after.columns()) {
      Optional<Column> old = before.find(column.name());
      if (old.isEmpty()) {
        notes.add("gains the field \"" + column.name() + "\"");
      } else if (!old.get().type().equals(column.type())) {
        notes.add("widens the field \"" + column.name() + "\" to " + column.type());
      }
    }
    return notes;
  }

  private static Optional<Breach> columns(Shape before, Shape after) {
    for (Column old : before.columns()) {
      Optional<ColumnType> type = after.find(old.name()).map(Column::type);
      if (type.isEmpty()) {
        return Optional.of(new Breach("fields", "loses the field \"" + old.name() + "\""));
      } else if (!Widening.holds(type.get(), old.type())) {
        return Optional.of(
            new Breach(
                "fields",
                "changes the field \"%s\" from %s to %s"
                    .formatted(old.name(), old.type(), type.get())));
      }
    }
    return Optional.empty();
  }
}
