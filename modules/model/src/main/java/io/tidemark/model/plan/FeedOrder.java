package io.tidemark.model.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.tidemark.model.configuration.Configuration;
import io.tidemark.model.configuration.Mistakes;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.StoreDefinition;
import io.tidemark.model.error.TidemarkException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Puts stores in an order in which each comes after those that feed it. */
final class FeedOrder {
  private FeedOrder() {}

  /** Stores in or behind a cycle are left out, and the cycle is a mistake. */
  static List<StoreDefinition> of(
      Map<String, StoreDefinition> stores, Configuration wanted, Mistakes mistakes) {
    ListMultimap<String, StoreDefinition> fed = ArrayListMultimap.create();
    Map<String, Set<String>> waiting = new LinkedHashMap<>();
    List<StoreDefinition> ordered = new ArrayList<>();
    for (StoreDefinition store : stores.values()) {
      Set<String> feeds =
          store.from().stream()
              .map(StoreDefinition.From::feed)
              .filter(feed -> !feed.isSource() && stores.containsKey(feed.name()))
              .map(FeedName::name)
              .collect(Collectors.toCollection(LinkedHashSet::new));
      feeds.forEach(feed -> fed.put(feed, store));
      if (feeds.isEmpty()) {
        ordered.add(store);
      } else {
        waiting.put(store.name(), feeds);
      }
    }
    for (int done = 0; done < ordered.size(); done++) {
      String feed = ordered.get(done).name();
      for (StoreDefinition store : fed.get(feed)) {
        Set<String> feeds = requireNonNull(waiting.get(store.name()));
        feeds.remove(feed);
        if (feeds.isEmpty()) {
          waiting.remove(store.name());
          ordered.add(store);
        }
      }
    }
    if (!waiting.isEmpty()) {
      mistakes.add(cycle(waiting, wanted));
    }
    return ordered;
  }

  private static TidemarkException cycle(Map<String, Set<String>> waiting, Configuration wanted) {
    Set<String> path = new LinkedHashSet<>();
    String store = waiting.keySet().iterator().next();
    while (path.add(store)) {
      store = requireNonNull(waiting.get(store)).iterator().next();
    }
    List<String> walked = List.copyOf(path);
    List<String> cycle = walked.subList(walked.indexOf(store), walked.size());
    FeedName inFile =
        cycle.stream()
            .map(FeedName::store)
            .filter(wanted::defines)
            .findFirst()
            .orElse(FeedName.store(store));
    return wanted
        .place(inFile)
        .key("from")
        .refuse(
            "stores feed each other in a cycle: "
                + String.join(" from ", cycle)
                + " from "
                + store
                + ".",
            "Remove one of these feeds.");
  }
}
