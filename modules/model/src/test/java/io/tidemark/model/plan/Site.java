package io.tidemark.model.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.configuration.ConfigurationReader;
import io.tidemark.model.definition.ConnectionDefinition;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.json.Json;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Names;
import io.tidemark.model.row.Shape;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A catalog and its surroundings in memory: every table has the columns in {@link #table}. */
final class Site implements World {
  final Set<FeedName> loaded = new HashSet<>();
  final List<String> described = new ArrayList<>();
  final Map<String, ColumnType> table = new LinkedHashMap<>();
  Catalog catalog = Catalog.EMPTY;
  String url = "jdbc:postgresql://localhost/erp";

  Site() {
    table.put("id", ColumnType.INTEGER);
    table.put("team", ColumnType.of("character varying", 4));
    table.put("month", ColumnType.INTEGER);
    table.put("amount", ColumnType.of("numeric", 15, 2));
  }

  /** Both texts are the members of maps in flow style; TABLE and PUSH stand for usual keys. */
  Plan apply(String sources, String stores, String... rebuild) {
    String text =
        "connections: {erp: {url: '%s'}}\nsources: {%s}\nstores: {%s}"
            .formatted(url, sources, stores)
            .replace("TABLE", "connection: erp, table: t, key: id, figures: amount")
            .replace(
                "PUSH",
                "push: true, key: id, figures: amount, fields: {id: integer, team: text, amount: decimal}");
    Plan plan =
        Planner.plan(
            catalog, ConfigurationReader.read(text, Path.of("/t.yaml")), Set.of(rebuild), this);
    catalog = Json.read(Json.write(plan.catalog()), Catalog.class);
    return plan;
  }

  String refusal(String sources, String stores, String... rebuild) {
    Problem problem =
        catchThrowableOfType(TidemarkException.class, () -> apply(sources, stores, rebuild))
            .problem();
    assertThat(problem.code()).isEqualTo(ErrorCode.INVALID);
    return problem.message();
  }

  void loadAll() {
    catalog.sources().keySet().forEach(name -> loaded.add(FeedName.source(name)));
    catalog.stores().keySet().forEach(name -> loaded.add(FeedName.store(name)));
  }

  void drift(String source) {
    SourceDefinition definition = catalog.source(source).definition();
    catalog =
        Planner.drifted(catalog, source, describe(definition, Optional.empty(), Optional.empty()));
  }

  List<String> columns(String store) {
    return catalog.store(store).shape().columns().stream()
        .map(column -> column.name() + " " + column.type() + (column.nullable() ? "?" : ""))
        .toList();
  }

  @Override
  public SourceDescription describe(
      SourceDefinition source,
      Optional<ConnectionDefinition> connection,
      Optional<SourceDescription> known) {
    described.add(source.name());
    if (connection.filter(c -> c.url().contains("away")).isPresent()) {
      throw ErrorCode.UNAVAILABLE.because("the database is away.", "Start it.");
    }
    List<Column> columns =
        source.fields().isEmpty()
            ? table.keySet().stream().map(name -> new Column(name, table.get(name), false)).toList()
            : source.fields().stream()
                .map(f -> new Column(f.name(), f.type().orElse(table.get(f.name())), false))
                .toList();
    List<String> names = columns.stream().map(Column::name).toList();
    source.figures().forEach(figure -> Names.resolve("field", figure, names));
    return new SourceDescription(
        new Shape(columns, source.key(), source.figures()), List.of("inserts"), List.of());
  }

  @Override
  public void check(Store store, Catalog planned) {
    if (store.definition().table().equals("theirs")) {
      throw ErrorCode.REFUSED.because("Tidemark did not create that table.", "Name another.");
    }
  }

  @Override
  public boolean hasRequests(FeedName name) {
    return loaded.contains(name);
  }
}
