package io.tidemark.extract.database;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.extract.Audience;
import io.tidemark.extract.Cancellation;
import io.tidemark.extract.Extraction;
import io.tidemark.extract.Extractor;
import io.tidemark.extract.Extractors;
import io.tidemark.extract.Job;
import io.tidemark.extract.Progress;
import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.configuration.Configuration;
import io.tidemark.model.configuration.ConfigurationReader;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.FieldValue;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.definition.StoreDefinition;
import io.tidemark.model.json.Json;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.pack.Packages;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.request.LoadOptions;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Shape;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/** Plays the DataSource for one source: keeps its pointer, and applies its loads to a mirror. */
final class Loads implements AutoCloseable {
  static final String ITEMS =
      """
      CREATE TABLE items (id int PRIMARY KEY, team text, amount numeric(15,0),
                          changed_at timestamptz DEFAULT now());
      """;

  final TestDatabase database;
  final Mirror mirror = new Mirror();
  final Map<UUID, Map<Integer, byte[]>> stored = new HashMap<>();
  final Packages packages =
      new Packages() {
        @Override
        public void write(UUID batch, int number, byte[] data) {
          written++;
          stored.computeIfAbsent(batch, id -> new HashMap<>()).put(number, data);
        }

        @Override
        public byte[] read(UUID batch, int number) {
          read++;
          return stored.get(batch).get(number);
        }
      };
  private final Extractors extractors = new Extractors();
  private final UUID generation = UUID.randomUUID();

  String url;
  int written;
  int read;
  boolean wantsStock;
  boolean scheduled;
  boolean quarantines;
  boolean mirrors = true;
  Cancellation cancellation = new Cancellation();
  Progress progress = rows -> {};
  Pointer pointer = Pointer.NEW;
  SourceDescription description;
  Extraction last;
  private SourceDefinition source;
  private Extractor extractor;

  Loads(TestDatabase database) {
    this.database = database;
    this.url = database.url();
  }

  Loads() {
    this(TestPostgres.shared().newDatabase());
  }

  void sql(String statements) {
    database.execute(statements);
  }

  /** Defines the source on table {@code items}, with further keys in YAML. */
  void apply(String keys) {
    define("table: items, figures: [amount], " + keys);
  }

  void define(String keys) {
    String yaml =
        "connections: {db: {url: '%s'}}\nsources: {items: {connection: db, %s}}"
            .formatted(url, keys);
    Configuration configuration = ConfigurationReader.read(yaml, Path.of("tidemark.yaml"));
    source = configuration.sources().get("items");
    extractor = extractors.of(source, Optional.of(configuration.connections().get("db")));
    description = extractor.describe(Optional.ofNullable(description));
  }

  @CanIgnoreReturnValue
  long load() {
    return load(LoadOptions.AUTO);
  }

  @CanIgnoreReturnValue
  long load(UpdateMode mode) {
    return load(LoadOptions.of(mode));
  }

  /** With {@code --select team=...}: one team, or a range of them. */
  @CanIgnoreReturnValue
  long load(UpdateMode mode, String... teams) {
    Condition condition =
        teams.length == 1
            ? new Condition.Equal(teams[0])
            : new Condition.Range(Optional.of(teams[0]), Optional.of(teams[1]));
    return load(
        new LoadOptions(
            mode, new Selection(Map.of("team", condition)), Optional.empty(), false, false));
  }

  @CanIgnoreReturnValue
  long loadAsOf(String date) {
    return load(
        new LoadOptions(
            UpdateMode.AUTO, Selection.ALL, Optional.of(LocalDate.parse(date)), false, false));
  }

  private long load(LoadOptions options) {
    stored.keySet().retainAll(pointer.batches().stream().map(Batch::id).toList());
    written = 0;
    read = 0;
    last =
        extractor.extract(
            description,
            new Job(
                options,
                pointer,
                audience(),
                wantsStock,
                scheduled,
                packages,
                List::of,
                cancellation,
                progress));
    pointer = Json.read(Json.write(last.pointer()), Pointer.class);
    description = last.description();
    if (mirrors) {
      mirror.apply(packages, last.content(), !counts());
    }
    return last.content().batch().rows();
  }

  void movePointer(String value) {
    pointer = extractor.movePointer(description, pointer, value, audience());
  }

  List<String> images() {
    return Mirror.images(packages, last.content());
  }

  /** What a store would hold that was filled from the last load's stock. */
  Mirror stock() {
    Mirror late = new Mirror();
    late.apply(packages, last.stock().orElseThrow(), !counts());
    return late;
  }

  long sum() {
    return mirror.sum();
  }

  private boolean counts() {
    return !source.images().contains(RecordMode.AFTER)
        || source.isOutbox()
        || description.shape().key().isEmpty();
  }

  private Audience audience() {
    String yaml =
        "stores: {totals: {kind: %s, on_error: %s, from: {source: items}}}"
            .formatted(counts() ? "mart" : "standard", quarantines ? "quarantine" : "stop");
    StoreDefinition definition =
        ConfigurationReader.read(yaml, Path.of("tidemark.yaml")).stores().get("totals");
    Shape shape = description.shape();
    Map<String, FieldValue> values =
        shape.names().stream().collect(Collectors.toMap(name -> name, FieldValue.Field::new));
    Feed feed =
        new Feed(
            FeedName.source("items"),
            generation,
            Selection.ALL,
            values,
            Optional.of(Selection.ALL),
            false);
    Shape keyedByAll = new Shape(shape.columns(), shape.names(), List.of());
    return new Audience(
        generation,
        List.of(new Store(UUID.randomUUID(), definition, keyedByAll, List.of(), List.of(feed))));
  }

  @Override
  public void close() {
    extractors.close();
  }
}
