package io.tidemark.client.api;

import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.StoreKind;
import java.util.List;

/** The sources and stores that are applied. */
public record Outline(List<SourceEntry> sources, List<StoreEntry> stores) {
  public record SourceEntry(
      String name, boolean push, List<String> fields, List<String> key, List<String> figures) {}

  public record StoreEntry(
      String name,
      StoreKind kind,
      List<FeedName> from,
      List<String> fields,
      List<String> key,
      List<String> figures) {}
}
