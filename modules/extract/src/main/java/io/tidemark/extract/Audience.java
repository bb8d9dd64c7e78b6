package io.tidemark.extract;

import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Source;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.selection.Selection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** What an extraction must know of the stores that its source feeds directly. */
public record Audience(UUID source, List<Store> stores) {
  public static Audience of(Source source, Catalog catalog) {
    return new Audience(source.generation(), catalog.fedBy(source.generation()));
  }

  /** A store that would count a row twice if it came twice. */
  public Optional<String> countingStore() {
    return stores.stream().filter(Store::counts).map(Store::name).findFirst();
  }

  public boolean counts() {
    return countingStore().isPresent();
  }

  /** Whether bad rows travel on with their fault, rather than fail the request. */
  public boolean quarantines() {
    return !stores.isEmpty() && stores.stream().allMatch(store -> store.definition().quarantines());
  }

  /** Refuses, naming the remedy, unless every store can replace these rows of the source. */
  public void checkCanReplace(Selection selection) {
    stores.forEach(store -> store.rowsReplacedBy(store.feed(source).orElseThrow(), selection));
  }
}
