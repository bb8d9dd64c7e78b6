package io.tidemark.model.plan;

import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.configuration.Place;
import io.tidemark.model.configuration.StoreTables;
import io.tidemark.model.definition.ConnectionDefinition;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.StoreDefinition;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.report.PlanReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Plans the stores that a file defines, and the applied ones that its changes reach. */
final class StorePlanner {
  private final Draft draft;
  private final Map<String, StoreDefinition> definitions = new LinkedHashMap<>();
  private final List<Store> planned = new ArrayList<>();

  StorePlanner(Draft draft) {
    this.draft = draft;
    draft.current.stores().forEach((name, store) -> definitions.put(name, store.definition()));
    definitions.putAll(draft.wanted.stores());
  }

  void plan() {
    for (StoreDefinition definition : FeedOrder.of(definitions, draft.wanted, draft.mistakes)) {
      FeedName name = FeedName.store(definition.name());
      if (definition.from().stream().anyMatch(from -> draft.failed.contains(from.feed()))) {
        draft.failed.add(name);
      } else if (isTouched(name, definition)) {
        draft.attempt(name, () -> plan(name, definition, draft.wanted.place(name)));
      }
    }
    checkTablesAreDistinct();
    draft.mistakes.throwIfAny();
    checkTablesCanBeHad();
  }

  private boolean isTouched(FeedName name, StoreDefinition definition) {
    return draft.wanted.defines(name)
        || draft.rebuilds.orders(name)
        || definition.connection().filter(draft::connectionChanged).isPresent()
        || definition.from().stream().map(StoreDefinition.From::feed).anyMatch(this::hasChanged);
  }

  private boolean hasChanged(FeedName feed) {
    return feed.isSource()
        ? !Objects.equals(draft.current.sources().get(feed.name()), draft.sources.get(feed.name()))
        : !Objects.equals(draft.current.stores().get(feed.name()), draft.stores.get(feed.name()));
  }

  private void plan(FeedName name, StoreDefinition definition, Place place) {
    definition.connection().ifPresent(connection -> checkIsPostgres(connection, place));
    List<Supply> supplies = Supply.all(definition, draft.sources, draft.stores, place);
    Store before = draft.current.stores().get(name.name());
    if (before == null) {
      start(definition, supplies, PlanReport.Action.ADD, List.of());
      return;
    }
    checkStaysInItsTable(before.definition(), definition, place);
    if (draft.rebuilds.orders(name) || keepsRebuiltFeed(before, supplies)) {
      draft.rebuilt.add(name);
      start(definition, supplies, PlanReport.Action.REBUILD, List.of());
      return;
    }
    Store next = StoreResolver.continued(before, definition, supplies, place);
    Optional<Breach> breach = StoreChanges.breaking(before, next);
    if (breach.isEmpty()) {
      List<Supply> joined =
          supplies.stream().filter(supply -> before.feed(supply.generation()).isEmpty()).toList();
      put(
          next,
          joined,
          Draft.action(before, next),
          ShapeChanges.notes(before.shape(), next.shape()));
    } else if (draft.hasRequests(name)) {
      throw draft.refusal(name, breach.get());
    } else {
      start(definition, supplies, PlanReport.Action.REBUILD, List.of(breach.get().change()));
    }
  }

  private boolean keepsRebuiltFeed(Store before, List<Supply> supplies) {
    return supplies.stream()
        .map(Supply::name)
        .filter(draft.rebuilt::contains)
        .anyMatch(name -> before.feeds().stream().anyMatch(feed -> feed.name().equals(name)));
  }

  private void start(
      StoreDefinition definition,
      List<Supply> supplies,
      PlanReport.Action action,
      List<String> notes) {
    Place place = draft.wanted.place(FeedName.store(definition.name()));
    put(StoreResolver.fresh(definition, supplies, place), supplies, action, notes);
  }

  private void put(Store store, List<Supply> joined, PlanReport.Action action, List<String> notes) {
    joined.forEach(supply -> checkHasHistory(store, supply));
    draft.stores.put(store.name(), store);
    planned.add(store);
    draft.report(FeedName.store(store.name()), action, notes);
  }

  private void checkHasHistory(Store store, Supply supply) {
    if (!supply.from().startsNow()
        && supply.source().filter(source -> !source.canGiveStock()).isPresent()
        && draft.hasRequests(supply.name())) {
      throw supply
          .place()
          .refuse(
              "store \"%s\" cannot be filled: what %s has delivered so far cannot be read again."
                  .formatted(store.name(), supply.name()),
              "Add start: now to this feed to begin empty, or feed it from a standard store that"
                  + " has the rows.");
    }
  }

  private void checkIsPostgres(String connection, Place place) {
    String url = draft.connection(connection, place).url();
    if (url.startsWith("jdbc:") && !url.startsWith("jdbc:postgresql:")) {
      throw place
          .key("connection")
          .refuse(
              "connection \"" + connection + "\" is not PostgreSQL, so it cannot hold a store.",
              "Name a PostgreSQL connection, or none for Tidemark's own database.");
    }
  }

  private static void checkStaysInItsTable(
      StoreDefinition before, StoreDefinition after, Place place) {
    boolean sameConnection = before.connection().equals(after.connection());
    if (!sameConnection
        || !before.schema().equals(after.schema())
        || !before.table().equals(after.table())) {
      throw place
          .key(sameConnection ? "table" : "connection")
          .refuse(
              "store \"%s\" cannot move from its table %s.%s."
                  .formatted(before.name(), before.schema(), before.table()),
              "Drop it, and apply the file again: tidemark drop store " + before.name());
    }
  }

  private void checkTablesAreDistinct() {
    record Table(Optional<String> url, String schema, String name) {}
    Map<Table, String> owners = new HashMap<>();
    for (Store store : draft.stores.values()) {
      StoreDefinition definition = store.definition();
      Optional<String> url =
          definition.connection().map(draft.connections::get).map(ConnectionDefinition::url);
      for (String table : StoreTables.of(definition)) {
        String owner = owners.putIfAbsent(new Table(url, definition.schema(), table), store.name());
        if (owner != null) {
          draft.mistakes.add(
              placeOfTable(store)
                  .refuse(
                      "stores \"%s\" and \"%s\" would share the table %s.%s."
                          .formatted(owner, store.name(), definition.schema(), table),
                      "Give one another table, or make them one store with two feeds."));
        }
      }
    }
  }

  private void checkTablesCanBeHad() {
    Catalog catalog = draft.catalog();
    Set<Optional<String>> unreachable = new HashSet<>();
    for (Store store : planned) {
      Optional<String> connection = store.definition().connection();
      try {
        if (!unreachable.contains(connection)) {
          draft.world.check(store, catalog);
        }
      } catch (TidemarkException e) {
        if (e.problem().code().retriable()) {
          unreachable.add(connection);
        }
        draft.mistakes.add(placeOfTable(store).refuse(e.problem()));
      }
    }
  }

  private Place placeOfTable(Store store) {
    return draft.wanted.place(FeedName.store(store.name())).key("table");
  }
}
