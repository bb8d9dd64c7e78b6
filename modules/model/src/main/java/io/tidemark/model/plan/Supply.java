package io.tidemark.model.plan;

import io.tidemark.model.catalog.Source;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.configuration.Place;
import io.tidemark.model.definition.Delta;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.definition.StoreDefinition;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.row.Names;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * One entry of a store's {@code from}, with what it names.
 *
 * @param source empty for a store's change log
 */
record Supply(
    StoreDefinition.From from,
    UUID generation,
    Shape shape,
    Optional<SourceDefinition> source,
    Place place) {

  private static final Set<RecordMode> CHANGE_LOG =
      Set.of(RecordMode.NEW, RecordMode.BEFORE, RecordMode.AFTER, RecordMode.REVERSE);

  static List<Supply> all(
      StoreDefinition store, Map<String, Source> sources, Map<String, Store> stores, Place place) {
    List<Supply> supplies = new ArrayList<>();
    for (StoreDefinition.From from : store.from()) {
      Place at = place.key("from").item(supplies.size());
      if (from.feed().isSource()) {
        Source source = find(from.feed(), sources, at);
        supplies.add(
            new Supply(
                from, source.generation(), source.shape(), Optional.of(source.definition()), at));
        continue;
      }
      Store feed = find(from.feed(), stores, at);
      if (feed.kind() != StoreKind.STANDARD) {
        throw at.refuse(
            "store \"%s\" cannot be fed from \"%s\": a %s store has no change log."
                .formatted(store.name(), feed.name(), feed.kind()),
            "Feed it from a standard store, or from what feeds \"" + feed.name() + "\".");
      }
      supplies.add(new Supply(from, feed.generation(), feed.shape(), Optional.empty(), at));
    }
    return supplies;
  }

  FeedName name() {
    return from.feed();
  }

  Set<RecordMode> images() {
    return source.map(SourceDefinition::images).orElse(CHANGE_LOG);
  }

  boolean isReplaced() {
    return source.filter(SourceDefinition::isReplaced).isPresent();
  }

  /** Whether it sends delete images, declared or for keyed rows that leave its selection. */
  boolean sendsDeletes() {
    return images().contains(RecordMode.DELETE)
        || (source.filter(this::rowsCanLeave).isPresent() && !shape.key().isEmpty());
  }

  private boolean rowsCanLeave(SourceDefinition definition) {
    return definition.delta() instanceof Delta.ByField
        && images().contains(RecordMode.AFTER)
        && !images().contains(RecordMode.BEFORE)
        && definition.select().fields().stream()
            .anyMatch(field -> Names.match(field, shape.key()).isEmpty());
  }

  private static <T> T find(FeedName name, Map<String, T> all, Place place) {
    T found = all.get(name.name());
    if (found == null) {
      throw place
          .key(name.kind().toString())
          .refuse("there is no " + name + ".", Names.suggestion(name.name(), all.keySet()));
    }
    return found;
  }
}
