package io.tidemark.extract.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.configuration.Configuration;
import io.tidemark.model.configuration.ConfigurationReader;
import io.tidemark.model.definition.ConnectionDefinition;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.plan.Planner;
import io.tidemark.model.plan.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CostsExampleTest implements World {
  private static final Path FILE =
      Path.of("../../examples/costs/tidemark.yaml").toAbsolutePath().normalize();

  @Test
  void exampleFitsItsFilesAndKeepsActualsApartFromCommitments() throws IOException {
    Configuration wanted = ConfigurationReader.read(Files.readString(FILE), FILE);
    Catalog catalog = Planner.plan(Catalog.EMPTY, wanted, Set.of(), this).catalog();
    assertThat(catalog.store("totals").shape().names())
        .containsExactly("cost_center", "period", "actual", "committed");
  }

  @Override
  public SourceDescription describe(
      SourceDefinition source,
      Optional<ConnectionDefinition> connection,
      Optional<SourceDescription> known) {
    SourceDescription description = new FileExtractor(source).describe(known);
    assertThat(description.notes()).isEmpty();
    return description;
  }

  @Override
  public void check(Store store, Catalog catalog) {}

  @Override
  public boolean hasRequests(FeedName name) {
    return false;
  }
}
