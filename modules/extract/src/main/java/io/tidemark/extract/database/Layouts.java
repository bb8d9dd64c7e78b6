package io.tidemark.extract.database;

import io.tidemark.extract.delta.StampField;
import io.tidemark.extract.delta.Stamps;
import io.tidemark.model.definition.Deletes;
import io.tidemark.model.definition.Delta;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Shape;
import io.tidemark.model.selection.Selection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Resolves a source's definition against its live table, and refuses what does not fit. */
final class Layouts {
  private Layouts() {}

  static Layout resolve(SourceDefinition source, Relation relation, Session session) {
    checkNamesDiffer(relation);
    Optional<SourceColumn> modeField =
        source.modeField().map(name -> relation.resolve("mode field", name));
    Shape shape = shape(source, relation, modeField);
    Optional<Delta.ByField> delta =
        source.delta() instanceof Delta.ByField byField ? Optional.of(byField) : Optional.empty();
    Optional<Delta.ByField> own = delta.filter(byField -> byField.changeTable().isEmpty());
    List<SourceColumn> deltaFields =
        relation.resolveAll("delta field", own.map(Delta.ByField::fields).orElse(List.of()));
    List<Column> columns =
        Stream.of(
                relation.resolveAll("field", shape.names()),
                deltaFields,
                modeField.stream().toList())
            .flatMap(List::stream)
            .distinct()
            .map(Layouts::readable)
            .toList();
    Optional<Stamps> stamps = own.map(byField -> new Stamps(byField, columns));
    checkMethod(source, shape);
    KeyTables tables = new KeyTables(session, source, shape);
    Optional<Layout.KeyTable> changedKeys =
        delta.flatMap(
            byField -> byField.changeTable().map(table -> tables.changes(table, byField)));
    Optional<Stamps> mainStamps = stamps.or(() -> changedKeys.map(Layout.KeyTable::stamps));
    Deletes deletes = source.deletes().orElse(null);
    Layout layout =
        new Layout(
            source,
            relation,
            shape,
            columns,
            resolve(source.select(), relation),
            deletes instanceof Deletes.Flag flag
                ? Optional.of(relation.resolve("flag field", flag.field()).name())
                : Optional.empty(),
            modeField.map(SourceColumn::name),
            stamps,
            deletes instanceof Deletes.KeyTable table
                ? mainStamps.map(main -> tables.deletions(table, main))
                : Optional.empty(),
            changedKeys);
    checkNotOnDeltaField(layout, layout.select());
    return layout;
  }

  static Selection resolve(Selection written, Relation relation) {
    List<Column> columns =
        relation.resolveAll("field", written.fields()).stream().map(SourceColumn::column).toList();
    return written.resolve(new Shape(columns, List.of(), List.of()));
  }

  static void checkNotOnDeltaField(Layout layout, Selection selection) {
    for (StampField field : layout.stamps().map(Stamps::fields).orElse(List.of())) {
      if (selection.fields().contains(field.column().name())) {
        throw ErrorCode.INVALID.because(
            "a selection cannot be on the delta field \"" + field.column().name() + "\".",
            "Select on another field.");
      }
    }
  }

  private static Shape shape(
      SourceDefinition source, Relation relation, Optional<SourceColumn> modeField) {
    List<SourceColumn> key =
        relation.resolveAll(
            "key field", source.key().isEmpty() ? relation.primaryKey() : source.key());
    List<SourceColumn> listed =
        source.fields().isEmpty()
            ? relation.columns()
            : relation.resolveAll(
                "field", source.fields().stream().map(SourceDefinition.Field::name).toList());
    List<SourceColumn> delivered =
        Stream.concat(key.stream().filter(column -> !listed.contains(column)), listed.stream())
            .filter(column -> !modeField.equals(Optional.of(column)))
            .toList();
    List<SourceColumn> figures = relation.resolveAll("figure", source.figures());
    for (SourceColumn figure : figures) {
      if (!figure.type().isNumber()) {
        throw ErrorCode.INVALID.because(
            "figure \"" + figure.name() + "\" is " + figure.type() + ", which cannot be summed.",
            "Name only numbers as figures, or cast it in a \"query\".");
      } else if (key.contains(figure) || !delivered.contains(figure)) {
        throw ErrorCode.INVALID.because(
            "figure \""
                + figure.name()
                + "\" is "
                + (key.contains(figure) ? "in the key." : "not among the fields."),
            "A figure must be a delivered field outside the key.");
      }
    }
    if (modeField
        .filter(field -> key.contains(field) || field.type().kind() != ColumnType.Kind.TEXT)
        .isPresent()) {
      throw ErrorCode.INVALID.because(
          "mode field \"" + modeField.get().name() + "\" must be text, and outside the key.",
          "Name the column that holds the letters X, A, D, R and N.");
    }
    return new Shape(
        delivered.stream().map(Layouts::readable).toList(),
        key.stream().map(SourceColumn::name).toList(),
        figures.stream().map(SourceColumn::name).toList());
  }

  private static Column readable(SourceColumn column) {
    Optional<String> refusal = column.whyNotStorable();
    if (refusal.isPresent()) {
      throw ErrorCode.INVALID.because(
          "field \"" + column.name() + "\" cannot be stored: " + refusal.get() + ".",
          "Leave it out with \"fields\", or rename or cast it in a \"query\".");
    }
    return column.column();
  }

  private static void checkNamesDiffer(Relation relation) {
    Set<String> names = new HashSet<>();
    for (String name : relation.names()) {
      if (!names.add(name)) {
        throw ErrorCode.INVALID.because(
            "the query has two columns named \"" + name + "\".", "Give each its own name with AS.");
      }
    }
  }

  private static void checkMethod(SourceDefinition source, Shape shape) {
    boolean changeTable =
        source.delta() instanceof Delta.ByField delta && delta.changeTable().isPresent();
    if (shape.key().isEmpty() && (changeTable || source.deletes().isPresent())) {
      throw ErrorCode.INVALID.because(
          (changeTable ? "\"change_table\"" : "\"deletes\"")
              + " needs a key, and the source has none.",
          "Name its fields with \"key\".");
    } else if (source.modeField().isPresent()
        && (changeTable || !source.isOutbox() || source.deletes().isPresent())) {
      throw ErrorCode.INVALID.because(
          "a table with \"mode_field\" is an outbox, which is read by its own delta field alone.",
          "Write delta: {field: F} with its sequence number, and no \"deletes\" or \"change_table\".");
    } else if (changeTable && !source.images().contains(RecordMode.AFTER)) {
      throw ErrorCode.INVALID.because(
          "\"change_table\" sends a row each time that its key is listed, so its images are after-images.",
          "Remove \"images\", and feed any sum through a standard store.");
    } else if (source.delta() instanceof Delta.Replace
        && source.deletes().filter(deletes -> !(deletes instanceof Deletes.Flag)).isPresent()) {
      throw ErrorCode.INVALID.because(
          "\"replace\" finds the deletes in its selection by itself, and looks for none outside it.",
          "Remove \"deletes\". \"tidemark verify STORE --repair\" finds the others.");
    }
  }
}
