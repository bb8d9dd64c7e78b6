package io.tidemark.cluster.wire;

import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Source;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import java.util.Optional;
import java.util.UUID;

/** One generation of a source or store: the address of its actor and of its queue. */
public record Identity(FeedName feed, UUID generation) {
  public static Identity of(Source source) {
    return new Identity(FeedName.source(source.name()), source.generation());
  }

  public static Identity of(Store store) {
    return new Identity(FeedName.store(store.name()), store.generation());
  }

  public static Identity of(Feed feed) {
    return new Identity(feed.name(), feed.generation());
  }

  public static Identity of(FeedName feed, Catalog catalog) {
    return new Identity(feed, catalog.generation(feed));
  }

  public static Identity parse(String entityId) {
    String[] parts = entityId.split(":", 3);
    return new Identity(
        new FeedName(FeedName.Kind.valueOf(parts[0]), parts[2]), UUID.fromString(parts[1]));
  }

  public String entityId() {
    return feed.kind().name() + ":" + generation + ":" + feed.name();
  }

  /** The source, unless it was dropped or rebuilt, or the catalog is too old to have it. */
  public Optional<Source> findSource(Catalog catalog) {
    return Optional.ofNullable(catalog.sources().get(feed.name()))
        .filter(source -> source.generation().equals(generation));
  }

  public Optional<Store> findStore(Catalog catalog) {
    return Optional.ofNullable(catalog.stores().get(feed.name()))
        .filter(store -> store.generation().equals(generation));
  }

  public boolean isIn(Catalog catalog) {
    return findSource(catalog).isPresent() || findStore(catalog).isPresent();
  }

  public Source source(Catalog catalog) {
    return findSource(catalog).orElseThrow(this::ended);
  }

  public Store store(Catalog catalog) {
    return findStore(catalog).orElseThrow(this::ended);
  }

  private TidemarkException ended() {
    return ErrorCode.NOT_FOUND.because(
        feed + " was dropped or rebuilt meanwhile.", "See tidemark status.");
  }

  @Override
  public String toString() {
    return feed.toString();
  }
}
