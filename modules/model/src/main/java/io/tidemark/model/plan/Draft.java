package io.tidemark.model.plan;

import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Source;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.configuration.Configuration;
import io.tidemark.model.configuration.Mistakes;
import io.tidemark.model.configuration.Place;
import io.tidemark.model.definition.ConnectionDefinition;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.report.PlanReport;
import io.tidemark.model.row.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The next catalog while one {@code apply} is planned. */
final class Draft {
  final Catalog current;
  final Configuration wanted;
  final World world;
  final Rebuilds rebuilds;
  final Mistakes mistakes = new Mistakes();
  final Map<String, ConnectionDefinition> connections;
  final Map<String, Source> sources;
  final Map<String, Store> stores;

  /** What could not be planned. The stores that it feeds are passed over in silence. */
  final Set<FeedName> failed = new HashSet<>();

  /** What starts over with the user's consent, which extends to all that it feeds. */
  final Set<FeedName> rebuilt = new HashSet<>();

  private final List<PlanReport.Change> changes = new ArrayList<>();
  private final Map<FeedName, Boolean> hasRequests = new HashMap<>();

  Draft(Catalog current, Configuration wanted, World world, Rebuilds rebuilds) {
    this.current = current;
    this.wanted = wanted;
    this.world = world;
    this.rebuilds = rebuilds;
    connections = new LinkedHashMap<>(current.connections());
    sources = new LinkedHashMap<>(current.sources());
    stores = new LinkedHashMap<>(current.stores());
  }

  void addConnections() {
    wanted
        .connections()
        .forEach(
            (name, connection) -> {
              PlanReport.Action action = action(connections.put(name, connection), connection);
              changes.add(new PlanReport.Change("connection", name, action, List.of()));
            });
  }

  ConnectionDefinition connection(String name, Place user) {
    ConnectionDefinition connection = connections.get(name);
    if (connection == null) {
      throw user.key("connection")
          .refuse(
              "there is no connection \"" + name + "\".",
              Names.suggestion(name, connections.keySet()));
    }
    return connection;
  }

  boolean connectionChanged(String name) {
    return !Objects.equals(current.connections().get(name), connections.get(name));
  }

  boolean hasRequests(FeedName name) {
    return (name.isSource() ? current.sources() : current.stores()).containsKey(name.name())
        && hasRequests.computeIfAbsent(name, world::hasRequests);
  }

  void attempt(FeedName name, Runnable step) {
    if (!mistakes.attempt(step)) {
      failed.add(name);
    }
  }

  TidemarkException refusal(FeedName name, Breach breach) {
    return breach.refusal(name, wanted.place(name), wanted.file().toString());
  }

  void report(FeedName name, PlanReport.Action action, List<String> notes) {
    if (action != PlanReport.Action.KEEP || wanted.defines(name)) {
      changes.add(
          new PlanReport.Change(name.kind().toString(), name.name(), action, List.copyOf(notes)));
    }
  }

  static PlanReport.Action action(@Nullable Object before, Object after) {
    if (before == null) {
      return PlanReport.Action.ADD;
    }
    return before.equals(after) ? PlanReport.Action.KEEP : PlanReport.Action.UPDATE;
  }

  Catalog catalog() {
    return new Catalog(current.version(), connections, sources, stores).equals(current)
        ? current
        : new Catalog(current.version() + 1, connections, sources, stores);
  }

  Plan finish() {
    mistakes.throwIfAny();
    return new Plan(catalog(), List.copyOf(changes));
  }
}
