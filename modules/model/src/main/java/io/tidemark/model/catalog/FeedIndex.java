package io.tidemark.model.catalog;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ImmutableListMultimap;
import java.util.List;
import java.util.UUID;

/** Finds the stores of a feed without a walk over all stores, which each request would repeat. */
final class FeedIndex {
  // By identity, and for as long as the catalog lives.
  private static final LoadingCache<Catalog, ImmutableListMultimap<UUID, Store>> INDEXES =
      CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(FeedIndex::of));

  private FeedIndex() {}

  static List<Store> fedBy(Catalog catalog, UUID generation) {
    return INDEXES.getUnchecked(catalog).get(generation);
  }

  private static ImmutableListMultimap<UUID, Store> of(Catalog catalog) {
    ImmutableListMultimap.Builder<UUID, Store> index = ImmutableListMultimap.builder();
    for (Store store : catalog.stores().values()) {
      store.feeds().forEach(feed -> index.put(feed.generation(), store));
    }
    return index.build();
  }
}
