package io.tidemark.extract.database;

import io.tidemark.extract.delta.Stamps;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.definition.Deletes;
import io.tidemark.model.definition.Delta;
import io.tidemark.model.definition.SourceDefinition;
import java.util.ArrayList;
import java.util.List;

/** Says in words what a table or query reveals. */
final class Descriptions {
  private Descriptions() {}

  static SourceDescription of(Layout layout) {
    List<String> notes = new ArrayList<>();
    layout.relations().forEach(relation -> notes.addAll(relation.notes()));
    layout.stamps().ifPresent(stamps -> noteIndexes(layout.relation(), stamps, notes));
    layout.keyTables().forEach(table -> noteIndexes(table.relation(), table.stamps(), notes));
    if (layout.source().delta() instanceof Delta.ByField && layout.keysCanBeRespelled()) {
      notes.add(
          "The source takes keys in another case for the same key, so each load that finds changes also reads all keys, to remove old spellings.");
    }
    return new SourceDescription(layout.shape(), sees(layout), notes);
  }

  private static void noteIndexes(Relation relation, Stamps stamps, List<String> notes) {
    stamps.fields().stream()
        .map(field -> field.column().name())
        .filter(name -> !relation.column(name).indexed())
        .map(
            name ->
                "Delta field \"%s\" has no index, so each load reads the whole table. Create one on it."
                    .formatted(name))
        .forEach(notes::add);
  }

  private static List<String> sees(Layout layout) {
    SourceDefinition source = layout.source();
    if (source.delta() instanceof Delta.ByField delta) {
      return sees(layout, delta);
    }
    return source.delta() instanceof Delta.Replace
        ? List.of("inserts, updates and deletes in the replaced selection", "no changes outside it")
        : List.of("inserts", "updates", "deletes");
  }

  private static List<String> sees(Layout layout, Delta.ByField delta) {
    SourceDefinition source = layout.source();
    if (source.isOutbox()) {
      return List.of("the changes that are written to the outbox", "no others");
    } else if (delta.changeTable().isPresent()) {
      return List.of(
          "inserts, updates and deletes that " + delta.changeTable().get() + " lists", "no others");
    }
    String updates =
        layout.overwrites()
            ? "updates that move " + String.join(" or ", delta.fields())
            : "no updates";
    return List.of(
        "inserts", updates, source.deletes().map(Descriptions::seen).orElse("no hard deletes"));
  }

  private static String seen(Deletes deletes) {
    if (deletes instanceof Deletes.KeyTable table) {
      return "deletes that " + table.table() + " lists";
    }
    return deletes instanceof Deletes.Flag flag
        ? "deletes flagged in " + flag.field() + ", but no hard deletes"
        : "deletes, by comparing keys";
  }
}
