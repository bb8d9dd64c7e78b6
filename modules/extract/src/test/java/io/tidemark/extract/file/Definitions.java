package io.tidemark.extract.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tidemark.extract.Audience;
import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.definition.Deletes;
import io.tidemark.model.definition.Delta;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.FieldValue;
import io.tidemark.model.definition.FileFormat;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.definition.Serialization;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.definition.StoreDefinition;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.pack.MemoryPackages;
import io.tidemark.model.pack.PackageFormat;
import io.tidemark.model.pack.Packages;
import io.tidemark.model.request.Content;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Literals;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Values;
import io.tidemark.model.selection.Selection;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Builds the definitions and audiences of tests. */
final class Definitions {
  static final UUID SOURCE = UUID.randomUUID();

  final List<SourceDefinition.Field> fields = new ArrayList<>();
  List<String> key = List.of();
  List<String> figures = List.of();
  Selection select = Selection.ALL;
  Set<RecordMode> images = Set.of(RecordMode.AFTER);
  boolean plainSigns;
  Delta delta = new Delta.None();
  Optional<Deletes> deletes = Optional.empty();
  String separator;
  String decimal;
  String dateFormat;
  String encoding;

  /** Each field as its name, a space and its PostgreSQL type. */
  Definitions(String... declared) {
    for (String field : declared) {
      String[] parts = field.split(" ", 2);
      fields.add(new SourceDefinition.Field(parts[0], Optional.of(ColumnType.parse(parts[1]))));
    }
  }

  static Definitions items() {
    Definitions items = new Definitions("id bigint", "team text", "amount numeric(15,2)");
    items.key = List.of("id");
    items.figures = List.of("amount");
    return items;
  }

  SourceDefinition files(Path folder, String pattern) {
    return of(new Origin.FileSet(folder.toString(), pattern, format()));
  }

  /** Pushes the body, and gives its images. */
  List<String> push(String body) {
    return push(body.getBytes(UTF_8));
  }

  List<String> push(byte[] body) {
    MemoryPackages packages = new MemoryPackages();
    return images(
        packages,
        push(new ByteArrayInputStream(body), feeding(StoreKind.STANDARD, false), packages)
            .content());
  }

  Pushed push(InputStream body, Audience audience, Packages packages) {
    PushExtractor extractor = new PushExtractor(of(new Origin.Push(format())));
    return extractor.read(
        extractor.describe(Optional.empty()), body, "body", audience, packages, coming -> {});
  }

  static Audience feeding(StoreKind kind, boolean quarantines) {
    StoreDefinition definition =
        new StoreDefinition(
            "totals",
            kind,
            List.of(),
            false,
            Map.of(),
            List.of(),
            "ods",
            "totals",
            Optional.empty(),
            true,
            quarantines,
            Duration.ZERO,
            Optional.empty());
    Shape shape =
        new Shape(
            List.of(
                new Column("team", ColumnType.TEXT, true),
                new Column("day", ColumnType.DATE, true)),
            List.of("team", "day"),
            List.of());
    Map<String, FieldValue> values =
        Map.of("team", new FieldValue.Field("team"), "day", new FieldValue.Field("day"));
    Feed feed =
        new Feed(
            FeedName.source("items"),
            SOURCE,
            Selection.ALL,
            values,
            Optional.of(Selection.ALL),
            false);
    return new Audience(
        SOURCE, List.of(new Store(UUID.randomUUID(), definition, shape, List.of(), List.of(feed))));
  }

  /** Each image as its values between bars, after its mode's letter and before its fault. */
  static List<String> images(Packages packages, Content content) {
    List<String> images = new ArrayList<>();
    PackageFormat.read(
        packages,
        content.batch(),
        (mode, row, fault) -> {
          List<String> values = new ArrayList<>();
          for (int field = 0; field < row.fields(); field++) {
            Object value =
                Values.read(content.shape().columns().get(field).type().kind(), row, field);
            values.add(value == null ? "null" : Literals.format(value));
          }
          images.add(
              (mode == RecordMode.AFTER ? "" : mode.letter() + " ")
                  + String.join("|", values)
                  + (fault == null ? "" : " " + fault.place() + " " + fault.texts()));
        });
    return images;
  }

  private FileFormat format() {
    return new FileFormat(
        Optional.ofNullable(separator),
        Optional.ofNullable(decimal),
        Optional.ofNullable(dateFormat),
        Optional.ofNullable(encoding));
  }

  private SourceDefinition of(Origin origin) {
    return new SourceDefinition(
        "items",
        origin,
        key,
        figures,
        fields,
        select,
        images,
        Optional.empty(),
        plainSigns,
        Serialization.PACKAGE,
        delta,
        deletes,
        Optional.empty(),
        Duration.ZERO);
  }
}
