package io.tidemark.storage.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Source;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.configuration.Configuration;
import io.tidemark.model.configuration.ConfigurationReader;
import io.tidemark.model.definition.ConnectionDefinition;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.Login;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.pack.BatchWriter;
import io.tidemark.model.pack.Fault;
import io.tidemark.model.plan.Planner;
import io.tidemark.model.plan.World;
import io.tidemark.model.report.RowQuery;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Delivery;
import io.tidemark.model.request.Request;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Literals;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.RowBuilder;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Values;
import io.tidemark.model.selection.Selection;
import io.tidemark.storage.database.Databases;
import io.tidemark.storage.pack.PackageStore;
import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;

/** Real stores in a real database, with the test in the place of the sources and the actors. */
final class Warehouse implements World, AutoCloseable {
  final TestDatabase db = TestPostgres.shared().newDatabase();
  final Databases databases =
      new Databases(new Login(db.url(), Optional.empty(), Optional.empty()));
  final PackageStore packages = new PackageStore(databases.own());
  final Map<String, ColumnType> columns = new LinkedHashMap<>();
  Catalog catalog = Catalog.EMPTY;
  boolean nullable = true;
  int packageBytes = BatchWriter.PACKAGE_BYTES;
  String connections = "";

  private final Map<UUID, List<Request>> queues = new HashMap<>();

  Warehouse() {
    columns.put("id", ColumnType.INTEGER);
    columns.put("team", ColumnType.TEXT);
    columns.put("amount", ColumnType.NUMERIC);
  }

  /** A source with the rows of {@link #columns}. */
  static String source(String name, String images) {
    return "%s: {push: true, key: id, figures: amount, images: [%s]}".formatted(name, images);
  }

  /** Both texts are the members of maps in flow style. */
  void apply(String sources, String stores, String... rebuild) {
    String text =
        "connections: {%s}\nsources: {%s}\nstores: {%s}".formatted(connections, sources, stores);
    Configuration wanted = ConfigurationReader.read(text, Path.of("/t.yaml"));
    adopt(Planner.plan(catalog, wanted, Set.of(rebuild), this).catalog());
  }

  /** Lets a source find that {@link #columns} has changed. */
  void drift(String source) {
    SourceDefinition definition = catalog.source(source).definition();
    adopt(
        Planner.drifted(catalog, source, describe(definition, Optional.empty(), Optional.empty())));
  }

  StoreTable table(String store) {
    return new StoreTables(databases, packages).of(catalog.store(store), catalog);
  }

  /** Lines are a record mode and the fields, with commas. An empty field is NULL; ?text is bad. */
  Content content(String source, String... lines) {
    Shape shape = catalog.source(source).shape();
    BatchWriter batch =
        new BatchWriter(packages.of(UUID.randomUUID(), OptionalLong.empty()), packageBytes);
    RowBuilder row = new RowBuilder();
    long faults = 0;
    for (String line : lines) {
      String[] cells = line.split(",", -1);
      Fault fault = null;
      for (int i = 0; i < shape.columns().size(); i++) {
        Column column = shape.columns().get(i);
        String cell = cells[i + 1];
        if (cell.startsWith("?")) {
          String cause = "field \"" + column.name() + "\" is bad.";
          fault = new Fault("in.csv:" + (batch.rows() + 1), cause, Map.of(column.name(), cell));
          faults++;
        }
        Values.add(row, column.type().kind(), value(column.type(), cell));
      }
      batch.accept(RecordMode.ofLetter(cells[0]).orElseThrow(), row.build(), fault);
    }
    return new Content(
        batch.finish(), shape, Content.Keys.REPEATED, Optional.empty(), false, faults);
  }

  Content stock(String source, Selection replaces, String... lines) {
    Content all = content(source, lines);
    return new Content(
        all.batch(),
        all.shape(),
        Content.Keys.DECLARED,
        Optional.of(replaces),
        false,
        all.faults());
  }

  /** Adds a request to a source's queue. */
  @CanIgnoreReturnValue
  Delivery enqueue(String source, Content content) {
    List<Request> queue = queue(catalog.source(source).generation());
    Delivery delivery = delivery(source, Delivery.Kind.NEXT, queue.size() + 1, content);
    queue.add(delivery.request());
    return delivery;
  }

  /** The whole stock, as of the source's last request. */
  Delivery opening(String source, Delivery.Kind kind, String... lines) {
    int head = queue(catalog.source(source).generation()).size();
    return delivery(source, kind, head, stock(source, Selection.ALL, lines));
  }

  void push(String source, String... lines) {
    load(source, content(source, lines));
  }

  void load(String source, Content content) {
    enqueue(source, content);
    settle();
  }

  /** Offers every store all requests of its feeds, those that it has had too. */
  void settle() {
    for (Source source : catalog.sources().values()) {
      for (Store store : catalog.downstream(source.generation())) {
        List<Delivery> all = new ArrayList<>();
        for (Feed feed : store.feeds()) {
          List<Request> requests =
              feed.name().isSource()
                  ? queue(feed.generation())
                  : table(feed.name().name()).log().after(0, 1000);
          requests.forEach(r -> all.add(new Delivery(feed.generation(), Delivery.Kind.NEXT, r)));
        }
        table(store.name()).apply(all);
      }
    }
  }

  /** The lines of {@code show}, less the header. */
  List<String> rows(String store) {
    return csv(store, false);
  }

  List<String> log(String store) {
    return csv(store, true);
  }

  String show(String store, RowQuery query) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    table(store).show(query, out);
    return out.toString(UTF_8);
  }

  @Override
  public SourceDescription describe(
      SourceDefinition source,
      Optional<ConnectionDefinition> connection,
      Optional<SourceDescription> known) {
    List<Column> described =
        columns.keySet().stream()
            .map(name -> new Column(name, columns.get(name), nullable))
            .toList();
    return new SourceDescription(
        new Shape(described, source.key(), source.figures()), List.of(), List.of());
  }

  @Override
  public void check(Store store, Catalog planned) {
    new StoreTables(databases, packages).of(store, planned).check();
  }

  @Override
  public boolean hasRequests(FeedName name) {
    return false;
  }

  @Override
  public void close() {
    databases.close();
  }

  private void adopt(Catalog next) {
    catalog = next;
    catalog.stores().keySet().forEach(store -> table(store).prepare());
  }

  private List<String> csv(String store, boolean log) {
    RowQuery query =
        new RowQuery(log, Selection.ALL, 0, OptionalLong.empty(), RowQuery.Format.CSV, true);
    return show(store, query).lines().skip(1).toList();
  }

  private List<Request> queue(UUID source) {
    return queues.computeIfAbsent(source, id -> new ArrayList<>());
  }

  private Delivery delivery(String source, Delivery.Kind kind, long number, Content content) {
    Request request =
        new Request(UUID.randomUUID(), number, "push", "", content, Instant.now(), Instant.now());
    return new Delivery(catalog.source(source).generation(), kind, request);
  }

  private static Object value(ColumnType type, String cell) {
    if (cell.isEmpty() || cell.startsWith("?")) {
      return null;
    }
    return cell.equals("NaN") ? (Object) Double.NaN : Literals.parse(type, cell);
  }
}
