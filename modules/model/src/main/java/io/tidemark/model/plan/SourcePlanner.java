package io.tidemark.model.plan;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.model.catalog.Source;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.configuration.Place;
import io.tidemark.model.definition.ConnectionDefinition;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.error.Problem;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.report.PlanReport;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** Plans the sources that a file defines, and the applied ones that its changes touch. */
final class SourcePlanner {
  private final Draft draft;

  /** Waiting for these once is enough, however many sources use them. */
  private final Set<String> unreachable = new HashSet<>();

  SourcePlanner(Draft draft) {
    this.draft = draft;
  }

  void plan() {
    Map<String, SourceDefinition> definitions = new LinkedHashMap<>(draft.wanted.sources());
    for (Source source : draft.current.sources().values()) {
      if (draft.rebuilds.allows(FeedName.source(source.name()))
          || source.definition().connection().filter(draft::connectionChanged).isPresent()) {
        definitions.putIfAbsent(source.name(), source.definition());
      }
    }
    for (SourceDefinition definition : definitions.values()) {
      FeedName name = FeedName.source(definition.name());
      if (isUnreachable(definition)) {
        draft.failed.add(name);
      } else {
        draft.attempt(name, () -> plan(name, definition));
      }
    }
  }

  private void plan(FeedName name, SourceDefinition definition) {
    Source before = draft.current.sources().get(name.name());
    if (before == null) {
      start(definition, PlanReport.Action.ADD, List.of());
      return;
    }
    Optional<Breach> breach =
        SourceChanges.breaking(before.definition(), definition)
            .or(() -> otherDatabase(before.definition(), definition));
    if (breach.isEmpty() && !draft.rebuilds.orders(name)) {
      Optional<SourceDescription> description = describeAgain(name, definition, before);
      if (description.isPresent()) {
        breach = ShapeChanges.breaking(before.shape(), description.get().shape());
        if (breach.isEmpty()) {
          Source next = new Source(before.generation(), definition, description.get());
          put(next, Draft.action(before, next), ShapeChanges.notes(before.shape(), next.shape()));
          return;
        }
      }
    }
    if (draft.rebuilds.allows(name)) {
      draft.rebuilt.add(name);
    } else if (breach.isPresent() && draft.hasRequests(name)) {
      // A mistyped name is the likelier cause, and no rebuild would mend that.
      describe(definition, Optional.empty());
      throw draft.refusal(name, breach.get());
    }
    start(definition, PlanReport.Action.REBUILD, breach.map(Breach::change).stream().toList());
  }

  /** Empty where the source no longer fits what is known of it, but may start over. */
  private Optional<SourceDescription> describeAgain(
      FeedName name, SourceDefinition definition, Source before) {
    try {
      return Optional.of(describe(definition, Optional.of(before.description())));
    } catch (TidemarkException e) {
      if (isUnreachable(definition) || (!draft.rebuilds.allows(name) && draft.hasRequests(name))) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private Optional<Breach> otherDatabase(SourceDefinition before, SourceDefinition after) {
    Function<SourceDefinition, Optional<String>> url =
        source -> source.connection().map(draft.connections::get).map(ConnectionDefinition::url);
    return Breach.when(
        !url.apply(before).equals(url.apply(after)), "connection", "moves to another database");
  }

  private void start(SourceDefinition definition, PlanReport.Action action, List<String> notes) {
    SourceDescription description = describe(definition, Optional.empty());
    put(new Source(UUID.randomUUID(), definition, description), action, notes);
  }

  private void put(Source source, PlanReport.Action action, List<String> changes) {
    draft.sources.put(source.name(), source);
    draft.report(
        FeedName.source(source.name()),
        action,
        Stream.of(
                changes,
                List.of("sees " + String.join(", ", source.description().sees())),
                source.description().notes())
            .flatMap(List::stream)
            .toList());
  }

  @CanIgnoreReturnValue
  private SourceDescription describe(SourceDefinition source, Optional<SourceDescription> known) {
    FeedName name = FeedName.source(source.name());
    Place place = draft.wanted.place(name);
    Optional<String> connectionName = source.connection();
    Optional<ConnectionDefinition> connection = connectionName.map(c -> draft.connection(c, place));
    try {
      return draft.world.describe(source, connection, known);
    } catch (TidemarkException e) {
      Problem problem = e.problem();
      if (problem.code().retriable() && connectionName.isPresent()) {
        unreachable.add(connectionName.get());
        throw draft.wanted.placeOfConnection(connectionName.get()).refuse(problem);
      }
      throw place
          .quotedIn(problem.cause(), source.name())
          .refuse(
              problem.cause().contains(name.toString()) ? problem : problem.at(name.toString()));
    }
  }

  private boolean isUnreachable(SourceDefinition source) {
    return source.connection().filter(unreachable::contains).isPresent();
  }
}
