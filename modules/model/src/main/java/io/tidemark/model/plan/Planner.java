package io.tidemark.model.plan;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Source;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.configuration.Configuration;
import io.tidemark.model.configuration.Place;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.report.PlanReport;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Works out the next catalog. It changes nothing itself. */
public final class Planner {
  private Planner() {}

  /**
   * Adds and updates what a file defines. Throws {@link ErrorCode#INVALID} with all that is wrong.
   *
   * @param rebuild what starts over, with all that it feeds: {@code source:NAME}, {@code
   *     store:NAME} or a bare name. One that is both means the store, and the source only if its
   *     change needs that.
   */
  public static Plan plan(Catalog current, Configuration wanted, Set<String> rebuild, World world) {
    Draft draft = new Draft(current, wanted, world, Rebuilds.of(rebuild, current, wanted));
    draft.addConnections();
    new SourcePlanner(draft).plan();
    new StorePlanner(draft).plan();
    return draft.finish();
  }

  public static Plan drop(Catalog current, FeedName name) {
    List<String> fed = current.fedBy(current.generation(name)).stream().map(Store::name).toList();
    if (!fed.isEmpty()) {
      throw ErrorCode.REFUSED.because(
          "%s feeds %s."
              .formatted(
                  name, fed.stream().map(s -> FeedName.store(s).toString()).collect(joining(", "))),
          "Take it out of each from and apply that, or drop them first: tidemark drop store "
              + fed.get(0));
    }
    return new Plan(
        new Catalog(
            current.version() + 1,
            current.connections(),
            Maps.filterKeys(current.sources(), source -> !FeedName.source(source).equals(name)),
            Maps.filterKeys(current.stores(), store -> !FeedName.store(store).equals(name))),
        List.of(
            new PlanReport.Change(
                name.kind().toString(), name.name(), PlanReport.Action.DROP, List.of())));
  }

  /**
   * The catalog after a load found a source changed, with the stores downstream following. Throws
   * {@link ErrorCode#BAD_DATA} where they cannot.
   */
  public static Catalog drifted(Catalog current, String name, SourceDescription description) {
    Source before = current.source(name);
    if (before.description().equals(description)) {
      return current;
    }
    Map<String, Source> sources = new LinkedHashMap<>(current.sources());
    Map<String, Store> stores = new LinkedHashMap<>(current.stores());
    sources.put(name, new Source(before.generation(), before.definition(), description));
    try {
      checkFollows(
          FeedName.source(name), ShapeChanges.breaking(before.shape(), description.shape()));
      for (Store old : current.downstream(before.generation())) {
        List<Supply> supplies = Supply.all(old.definition(), sources, stores, Place.NOWHERE);
        Store next = StoreResolver.continued(old, old.definition(), supplies, Place.NOWHERE);
        checkFollows(FeedName.store(old.name()), StoreChanges.breaking(old, next));
        stores.put(old.name(), next);
      }
    } catch (TidemarkException e) {
      throw ErrorCode.BAD_DATA.because(
          FeedName.source(name) + " has changed its structure: " + e.problem().cause(),
          e.problem().remedy());
    }
    return new Catalog(current.version() + 1, current.connections(), sources, stores);
  }

  private static void checkFollows(FeedName name, Optional<Breach> breach) {
    if (breach.isPresent()) {
      throw breach.get().refusal(name, Place.NOWHERE, "FILE");
    }
  }
}
