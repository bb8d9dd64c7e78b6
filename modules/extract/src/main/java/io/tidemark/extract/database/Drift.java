package io.tidemark.extract.database;

import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Widening;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Compares a source's columns with those that it had at its last load. */
final class Drift {
  private Drift() {}

  /** Refuses a table that has lost or narrowed a column of the shape. */
  static void checkNothingLost(SourceDefinition source, Shape known, Relation relation) {
    for (Column column : known.columns()) {
      if (!relation.names().contains(column.name())) {
        throw stop(source, "has lost its column \"" + column.name() + "\"");
      }
      ColumnType now = relation.column(column.name()).type();
      if (!Widening.holds(now, column.type())) {
        throw stop(
            source,
            "has changed column \"%s\" from %s to %s, which is no wider"
                .formatted(column.name(), column.type(), now));
      }
    }
  }

  /** Whether columns were added. Refuses another key. */
  static boolean hasGained(SourceDefinition source, Shape known, Shape now) {
    if (!Set.copyOf(known.key()).equals(Set.copyOf(now.key()))) {
      throw stop(source, "has changed its key from " + known.key() + " to " + now.key());
    }
    return !known.names().containsAll(now.names());
  }

  /** A column that could be NULL stays so, because stores may still hold such rows. */
  static SourceDescription keepNullable(SourceDescription known, SourceDescription now) {
    Set<String> nullable =
        known.shape().columns().stream()
            .filter(Column::nullable)
            .map(Column::name)
            .collect(Collectors.toSet());
    List<Column> columns =
        now.shape().columns().stream()
            .map(
                column ->
                    nullable.contains(column.name())
                        ? new Column(column.name(), column.type(), true)
                        : column)
            .toList();
    return new SourceDescription(
        new Shape(columns, now.shape().key(), now.shape().figures()), now.sees(), now.notes());
  }

  private static TidemarkException stop(SourceDefinition source, String change) {
    return ErrorCode.BAD_DATA.because(
        "Source \"" + source.name() + "\" " + change + ". Nothing was loaded, and nothing is lost.",
        "Undo that at the source, or accept it and start over: tidemark apply FILE --rebuild "
            + source.name());
  }
}
