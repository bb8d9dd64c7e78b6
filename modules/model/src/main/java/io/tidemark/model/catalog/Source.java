package io.tidemark.model.catalog;

import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.row.Shape;
import java.util.UUID;

/**
 * An applied source. Dropping or rebuilding it ends its generation, and with that its pointer and
 * its request numbers.
 */
public record Source(UUID generation, SourceDefinition definition, SourceDescription description) {
  public String name() {
    return definition.name();
  }

  public Shape shape() {
    return description.shape();
  }
}
