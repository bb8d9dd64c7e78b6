package io.tidemark.extract.file;

import io.tidemark.extract.file.text.Headings;
import io.tidemark.extract.file.text.Limits;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.definition.Deletes;
import io.tidemark.model.definition.Delta;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Names;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Shape;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a source of files or pushes declares about its rows. */
final class Structure {
  private static final String DEFAULT_MODE_FIELD = "recordmode";

  private final SourceDefinition definition;

  Structure(SourceDefinition definition) {
    this.definition = definition;
  }

  SourceDefinition definition() {
    return definition;
  }

  String modeField() {
    return definition.modeField().orElse(DEFAULT_MODE_FIELD);
  }

  /** The mode of a row that names none, if the declared modes leave no doubt. */
  Optional<RecordMode> usualMode() {
    Set<RecordMode> modes = EnumSet.copyOf(definition.images());
    if (modes.contains(RecordMode.AFTER)) {
      return Optional.of(RecordMode.AFTER);
    } else if (definition.deletes().isPresent()) {
      modes.remove(RecordMode.DELETE);
    }
    return modes.size() == 1 ? modes.stream().findAny() : Optional.empty();
  }

  Optional<String> deleteFlag() {
    return definition
        .deletes()
        .filter(Deletes.Flag.class::isInstance)
        .map(flag -> ((Deletes.Flag) flag).field());
  }

  /** The delta fields, as written. */
  List<String> stampFields() {
    return definition.delta() instanceof Delta.ByField delta ? delta.fields() : List.of();
  }

  /** The names, as written, of the columns that each file must have. */
  List<String> required() {
    List<String> names = new ArrayList<>();
    declared().forEach(column -> names.add(column.name()));
    Stream.of(
            definition.key(),
            definition.select().fields(),
            stampFields(),
            deleteFlag().stream().toList())
        .flatMap(Collection::stream)
        .filter(name -> Names.match(name, names).isEmpty())
        .forEachOrdered(names::add);
    return names;
  }

  /** The declared columns, and then those that earlier files brought. */
  List<Column> columns(Optional<SourceDescription> known) {
    Stream<Column> earlier =
        known.stream().flatMap(description -> description.shape().columns().stream());
    return extended(
        declared(),
        earlier.filter(column -> column.type().equals(ColumnType.TEXT)).map(Column::name).toList());
  }

  /** The columns, and as text those of the headings that they lack. */
  List<Column> extended(List<Column> columns, List<String> headings) {
    Set<Integer> matched = new HashSet<>();
    for (int place : places(columns, headings)) {
      matched.add(place);
    }
    List<Column> all = new ArrayList<>(columns);
    Set<String> names = columns.stream().map(Column::name).collect(Collectors.toSet());
    for (int place = 0; place < headings.size(); place++) {
      String heading = headings.get(place);
      if (!matched.contains(place) && !heading.isEmpty() && !names.contains(heading)) {
        all.add(new Column(heading, ColumnType.TEXT, true));
      }
    }
    return all;
  }

  /** Where each column, and last the mode field, is among the headings; -1 where it is not. */
  int[] places(List<Column> columns, List<String> headings) {
    List<String> wanted = new ArrayList<>();
    columns.forEach(column -> wanted.add(column.name()));
    wanted.add(modeField());
    return Headings.match(wanted, headings);
  }

  /** Checks the rest of the definition against the columns. */
  Shape shape(List<Column> columns) {
    if (columns.isEmpty()) {
      throw ErrorCode.INVALID.because(
          "the columns are unknown: none is declared, and no file shows them.",
          "Declare them, as in fields: {id: integer, amount: decimal}");
    } else if (columns.size() > Limits.COLUMNS) {
      throw Limits.tooManyColumns("source \"" + definition.name() + "\"");
    }
    List<String> names = columns.stream().map(Column::name).toList();
    required().forEach(name -> resolve(name, names));
    Shape shape =
        new Shape(
            columns,
            definition.key().stream().map(name -> resolve(name, names)).toList(),
            definition.figures().stream().map(name -> resolve(name, names)).toList());
    for (String figure : shape.figures()) {
      if (!shape.column(figure).type().isNumber()) {
        throw ErrorCode.INVALID.because(
            "figure \""
                + figure
                + "\" is "
                + shape.column(figure).type()
                + ", which cannot be summed.",
            "Declare it as a number: fields: {" + figure + ": decimal}");
      }
    }
    if (definition.deletes().isPresent() && deleteFlag().isEmpty()) {
      throw ErrorCode.INVALID.because(
          "files and pushes have no table of deleted keys, and no keys to compare.",
          "Use deletes: {flag: FIELD}, send D images, or read the files with delta: full.");
    } else if (shape.key().isEmpty() && definition.images().contains(RecordMode.DELETE)) {
      throw ErrorCode.INVALID.because("deletes need a key.", "Name it: key: [FIELD, ...]");
    }
    definition.select().resolve(shape);
    return shape;
  }

  /** Which kinds of change show, for a source that delivers what it is given. */
  List<String> sees() {
    if (definition.insertsOnly()) {
      return List.of("inserts");
    }
    boolean deletes =
        definition.isReplaced()
            || definition.images().contains(RecordMode.DELETE)
            || definition.images().contains(RecordMode.REVERSE);
    return List.of("inserts", "updates", deletes ? "deletes" : "no deletes");
  }

  static String resolve(String written, List<String> names) {
    int place = Headings.match(List.of(written), names)[0];
    if (place < 0) {
      throw ErrorCode.INVALID.because(
          "there is no field \"" + written + "\".",
          Names.suggestion(written, names) + " Or declare it under \"fields\".");
    }
    return names.get(place);
  }

  private List<Column> declared() {
    return definition.fields().stream()
        .filter(field -> !field.name().equalsIgnoreCase(modeField()))
        .map(field -> new Column(field.name(), field.type().orElse(ColumnType.TEXT), true))
        .toList();
  }
}
