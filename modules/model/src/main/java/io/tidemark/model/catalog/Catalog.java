package io.tidemark.model.catalog;

import io.tidemark.model.definition.ConnectionDefinition;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.row.Names;
import io.tidemark.model.row.Shape;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Everything that is applied. Each change has a higher version. */
public record Catalog(
    long version,
    Map<String, ConnectionDefinition> connections,
    Map<String, Source> sources,
    Map<String, Store> stores) {
  public static final Catalog EMPTY = new Catalog(0, Map.of(), Map.of(), Map.of());

  public Catalog {
    connections = Collections.unmodifiableMap(new LinkedHashMap<>(connections));
    sources = Collections.unmodifiableMap(new LinkedHashMap<>(sources));
    stores = Collections.unmodifiableMap(new LinkedHashMap<>(stores));
  }

  public Source source(String name) {
    return named("source", name, sources);
  }

  public Shape shape(FeedName feed) {
    return feed.isSource() ? source(feed.name()).shape() : store(feed.name()).shape();
  }

  public Store store(String name) {
    return named("store", name, stores);
  }

  public UUID generation(FeedName feed) {
    return feed.isSource() ? source(feed.name()).generation() : store(feed.name()).generation();
  }

  public Optional<ConnectionDefinition> connection(Source source) {
    return source.definition().connection().map(name -> named("connection", name, connections));
  }

  /** Empty for a store in Tidemark's own database. */
  public Optional<ConnectionDefinition> connection(Store store) {
    return store.definition().connection().map(name -> named("connection", name, connections));
  }

  /** The stores that a source or store feeds directly. */
  public List<Store> fedBy(UUID generation) {
    return FeedIndex.fedBy(this, generation);
  }

  /** All stores that a source or store reaches, each after those of them that feed it. */
  public List<Store> downstream(UUID generation) {
    Deque<Store> ordered = new ArrayDeque<>();
    visit(generation, new HashSet<>(), ordered);
    return List.copyOf(ordered);
  }

  private void visit(UUID generation, Set<UUID> seen, Deque<Store> ordered) {
    for (Store store : fedBy(generation)) {
      if (seen.add(store.generation())) {
        visit(store.generation(), seen, ordered);
        ordered.addFirst(store);
      }
    }
  }

  private static <T> T named(String what, String name, Map<String, T> all) {
    T found = all.get(name);
    if (found == null) {
      throw ErrorCode.NOT_FOUND.because(
          "there is no " + what + " \"" + name + "\".", Names.suggestion(name, all.keySet()));
    }
    return found;
  }
}
