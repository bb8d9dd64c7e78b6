package io.tidemark.model.configuration;

import io.tidemark.model.definition.Deletes;
import io.tidemark.model.definition.Delta;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.definition.Serialization;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Names;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.selection.Selection;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads one entry of {@code sources}. */
final class SourceReader {
  private static final List<String> KEYS =
      Stream.of(
              OriginReader.KINDS,
              OriginReader.FORMAT_KEYS,
              List.of("connection", "key", "figures", "fields", "select", "delta", "deletes"),
              List.of("images", "mode_field", "signs", "serialization", "schedule", "retention"))
          .flatMap(List::stream)
          .toList();
  private static final Pattern DECIMAL =
      Pattern.compile("(?:decimal|numeric)\\((\\d{1,4})(?:,(\\d{1,4}))?\\)");

  private SourceReader() {}

  static SourceDefinition read(Setting source, Optional<Duration> sharedSafety) {
    source.allowOnly(KEYS);
    Origin origin = OriginReader.read(source);
    boolean relation = origin instanceof Origin.Relation;
    if (origin instanceof Origin.Push) {
      source.forbid("schedule", "pushes come when their sender makes them");
    }
    Delta delta = DeltaReader.delta(source, origin, sharedSafety);
    Optional<Deletes> deletes =
        source.find("deletes").map(setting -> DeltaReader.deletes(setting, origin, delta));
    Optional<String> modeField =
        source
            .find("mode_field")
            .map(Setting::text)
            .or(() -> relation ? Optional.empty() : Optional.of("recordmode"));
    boolean findsDeletes =
        deletes.isPresent()
            || (delta instanceof Delta.ByField byField && byField.changeTable().isPresent());
    Selection select = SelectionReader.read(source.find("select"));
    if (delta instanceof Delta.ByField byField && byField.changeTable().isEmpty()) {
      forbidSelecting(
          source,
          select,
          byField.fields(),
          "the delta field \"%s\"",
          "Select on another field, or use delta: {replace: ...}.");
    }
    SourceDefinition definition =
        new SourceDefinition(
            source.key(),
            origin,
            source.find("key").map(Setting::names).orElse(List.of()),
            source.find("figures").map(Setting::names).orElse(List.of()),
            source.find("fields").map(f -> relation ? listed(f) : declared(f)).orElse(List.of()),
            select,
            images(source, modeField.isPresent(), findsDeletes),
            modeField,
            source
                .find("signs")
                .map(signs -> signs.oneOf(List.of("reversed", "plain")).equals("plain"))
                .orElse(false),
            source
                .find("serialization")
                .map(level -> level.oneOf(List.of(Serialization.values())))
                .orElse(Serialization.PACKAGE),
            delta,
            deletes,
            source.find("schedule").map(Times::schedule),
            Times.retention(source));
    if (!definition.plainSigns()
        && definition.images().stream().anyMatch(RecordMode::reversesSigns)) {
      forbidSelecting(
          source,
          select,
          definition.figures(),
          "the figure \"%s\": before and reverse images bring it with the other sign",
          "Put the condition into the \"where\" of the stores' feeds.");
    }
    return definition;
  }

  /** {@code what} is a format for the field's name, and completes "select cannot be on". */
  private static void forbidSelecting(
      Setting source, Selection select, List<String> fields, String what, String remedy) {
    for (String field : select.fields()) {
      if (Names.match(field, fields).isPresent()) {
        Place place = source.place().key("select").key(field);
        throw place.refuse("\"select\" cannot be on " + what.formatted(field) + ".", remedy);
      }
    }
  }

  private static Set<RecordMode> images(Setting source, boolean hasModes, boolean findsDeletes) {
    Set<RecordMode> images = EnumSet.noneOf(RecordMode.class);
    for (Setting item : source.find("images").map(Setting::someItems).orElse(List.of())) {
      RecordMode mode = item.oneOf(List.of(RecordMode.values()));
      if (mode.reversesSigns() && !hasModes) {
        throw item.refuse(
            "a table cannot send " + mode + " images unless a field says which rows they are.",
            "Add mode_field, or let a standard store work them out and feed the sums from it.");
      }
      images.add(mode);
    }
    if (images.isEmpty()) {
      images.add(RecordMode.AFTER);
    }
    if (findsDeletes) {
      if (images.equals(Set.of(RecordMode.NEW))) {
        throw source
            .place()
            .key("images")
            .refuse(
                "images: [new] says that rows are only inserted, but this source finds deletes.",
                "Remove images, and feed any sum through a standard store.");
      }
      images.add(RecordMode.DELETE);
    }
    return images;
  }

  private static List<SourceDefinition.Field> listed(Setting fields) {
    if (fields.isMap()) {
      throw fields.refuse(
          "a table or a query knows its own types.", "List the names: fields: [id, amount]");
    }
    return fields.names().stream()
        .map(name -> new SourceDefinition.Field(name, Optional.empty()))
        .toList();
  }

  private static List<SourceDefinition.Field> declared(Setting fields) {
    if (!fields.isMap()) {
      throw fields.refuse(
          "the fields of files and pushes need types.",
          "Write them as in fields: {id: integer, amount: decimal}");
    }
    return fields.members().stream()
        .map(field -> new SourceDefinition.Field(field.key(), Optional.of(type(field))))
        .toList();
  }

  private static ColumnType type(Setting field) {
    String text = field.text().toLowerCase(Locale.ROOT).replace(" ", "");
    Matcher decimal = DECIMAL.matcher(text);
    if (decimal.matches()) {
      int precision = Integer.parseInt(decimal.group(1));
      int scale = decimal.group(2) == null ? 0 : Integer.parseInt(decimal.group(2));
      if (precision < 1 || precision > ColumnType.MAX_PRECISION || scale > precision) {
        throw field.wrongValue("In decimal(p,s), p is 1 to 1000 and s is at most p.");
      }
      return ColumnType.of("numeric", precision, scale);
    }
    return switch (text) {
      case "text" -> ColumnType.TEXT;
      case "integer", "int", "bigint" -> ColumnType.BIGINT;
      case "decimal", "numeric" -> ColumnType.NUMERIC;
      case "date" -> ColumnType.DATE;
      case "timestamp" -> ColumnType.TIMESTAMP;
      case "timestamptz" -> ColumnType.TIMESTAMPTZ;
      case "boolean" -> ColumnType.BOOLEAN;
      default ->
          throw field.wrongValue(
              text.matches("decimal\\(\\d+")
                  ? "Inside { }, a comma ends the value. Put it in quotes: \"decimal(15,2)\"."
                  : "Use one of: text, integer, decimal, decimal(p,s), date, timestamp,"
                      + " timestamptz, boolean.");
    };
  }
}
