package io.tidemark.server.http.routes;

import io.tidemark.client.api.Calls;
import io.tidemark.client.api.Outline;
import io.tidemark.cluster.api.Definitions;
import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Source;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.report.PlanReport;
import io.tidemark.model.row.Shape;
import io.tidemark.server.http.Access;
import io.tidemark.server.http.Lane;
import io.tidemark.server.http.Route;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Applies, lists and drops definitions. */
record DefinitionRoutes(Definitions definitions) {
  List<Route> all() {
    return List.of(
        Route.of(
                "POST /v1/definitions",
                "apply",
                Access.ADMIN,
                "Check a configuration, and apply all of it or nothing")
            .takes(Calls.Apply.class)
            .gives(PlanReport.class)
            .on(Lane.SLOW)
            .answer(call -> apply(call.body(Calls.Apply.class))),
        Route.of("GET /v1/definitions", "outline", Access.READ, "The sources and stores")
            .gives(Outline.class)
            .answer(call -> outline(definitions.catalog())),
        drop(FeedPath.SOURCE, "Remove a source"),
        drop(FeedPath.STORE, "Remove a store and its table"));
  }

  private Route drop(FeedPath feed, String summary) {
    return Route.of("DELETE " + feed.path, "drop" + feed.noun, Access.ADMIN, summary)
        .gives(PlanReport.class)
        .on(Lane.SLOW)
        .answer(call -> definitions.drop(call.feed()));
  }

  private PlanReport apply(Calls.Apply apply) {
    return definitions.apply(
        apply.text(), absolute(apply.file()), apply.dryRun(), Set.copyOf(apply.rebuild()));
  }

  private static Path absolute(String file) {
    try {
      Path path = Path.of(file);
      if (!path.isAbsolute() || path.getParent() == null) {
        throw new InvalidPathException(file, "not absolute");
      }
      return path;
    } catch (InvalidPathException e) {
      throw ErrorCode.INVALID.because(
          "\"file\" is not a file's absolute path.",
          "Give the configuration's path as the nodes see it: relative paths start there.",
          e);
    }
  }

  private static Outline outline(Catalog catalog) {
    return new Outline(
        catalog.sources().values().stream().map(DefinitionRoutes::entry).toList(),
        catalog.stores().values().stream().map(DefinitionRoutes::entry).toList());
  }

  private static Outline.SourceEntry entry(Source source) {
    Shape shape = source.shape();
    boolean push = source.definition().origin() instanceof Origin.Push;
    return new Outline.SourceEntry(
        source.name(), push, shape.names(), shape.key(), shape.figures());
  }

  private static Outline.StoreEntry entry(Store store) {
    Shape shape = store.shape();
    return new Outline.StoreEntry(
        store.name(),
        store.kind(),
        store.feeds().stream().map(Feed::name).toList(),
        shape.names(),
        shape.key(),
        shape.figures());
  }
}
