package io.tidemark.model.plan;

import com.google.common.collect.Sets;
import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.configuration.Configuration;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.row.Names;
import java.util.HashSet;
import java.util.Set;

/**
 * What {@code --rebuild} names.
 *
 * @param ordered these start over in any case
 * @param allowed these sources share their name with a store, and start over only if they must
 */
record Rebuilds(Set<FeedName> ordered, Set<FeedName> allowed) {
  static Rebuilds of(Set<String> names, Catalog current, Configuration wanted) {
    Set<String> sources = Sets.union(current.sources().keySet(), wanted.sources().keySet());
    Set<String> stores = Sets.union(current.stores().keySet(), wanted.stores().keySet());
    Set<FeedName> ordered = new HashSet<>();
    Set<FeedName> allowed = new HashSet<>();
    for (String written : names) {
      String name = written.replaceFirst("^(source|store):", "");
      boolean source = sources.contains(name) && !written.startsWith("store:");
      boolean store = stores.contains(name) && !written.startsWith("source:");
      if (!source && !store) {
        throw ErrorCode.INVALID.because(
            "there is no source or store \"" + written + "\" to rebuild.",
            Names.suggestion(name, Sets.union(sources, stores)));
      }
      if (store) {
        ordered.add(FeedName.store(name));
      }
      if (source) {
        (store ? allowed : ordered).add(FeedName.source(name));
      }
    }
    return new Rebuilds(ordered, allowed);
  }

  boolean orders(FeedName name) {
    return ordered.contains(name);
  }

  boolean allows(FeedName name) {
    return orders(name) || allowed.contains(name);
  }
}
