package io.tidemark.model.configuration;

import io.tidemark.model.definition.ConnectionDefinition;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.definition.StoreDefinition;
import java.nio.file.Path;
import java.util.Map;

/**
 * One file's definitions, checked as far as that needs neither a database nor the catalog.
 *
 * @param top the place of the file's outermost map
 */
public record Configuration(
    Path file,
    Map<String, ConnectionDefinition> connections,
    Map<String, SourceDefinition> sources,
    Map<String, StoreDefinition> stores,
    Place top) {

  public boolean defines(FeedName name) {
    return (name.isSource() ? sources : stores).containsKey(name.name());
  }

  /** Where a source or store is defined; the file as a whole for one that is only applied. */
  public Place place(FeedName name) {
    return defines(name) ? top.key(name.kind() + "s").key(name.name()) : Place.of(file);
  }

  public Place placeOfConnection(String name) {
    return connections.containsKey(name) ? top.key("connections").key(name) : Place.of(file);
  }
}
