package io.tidemark.extract.discover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.extract.Extractors;
import io.tidemark.model.configuration.Configuration;
import io.tidemark.model.configuration.ConfigurationReader;
import io.tidemark.model.definition.FileFormat;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.row.Shape;
import io.tidemark.testing.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiscoveryTest {
  @Test
  void otherDatabasesAreReadThroughTheirMetadata(@TempDir Path folder) {
    for (String url :
        List.of("jdbc:sqlite:" + folder + "/shop.db", "jdbc:h2:" + folder + "/shop")) {
      new TestDatabase(url)
          .execute(
              "CREATE TABLE \"order\" (id int PRIMARY KEY, total decimal(9,2), updated_at timestamp)");
      new TestDatabase(url).execute("CREATE TABLE NOTES (note varchar(20))");
      Configuration found =
          read(new Discovery(url, Optional.empty(), false, FileFormat.DETECTED).text());
      assertThat(found.stores()).containsOnlyKeys("order", "NOTES");
      try (Extractors extractors = new Extractors()) {
        Shape shape =
            extractors
                .of(found.sources().get("order"), Optional.of(found.connections().get("shop")))
                .describe(Optional.empty())
                .shape();
        assertThat(shape.key()).singleElement().asString().isEqualToIgnoringCase("id");
        assertThat(shape.figures()).singleElement().asString().isEqualToIgnoringCase("total");
      }
      assertThatThrownBy(
              () -> new Discovery(url, Optional.of("oder"), false, FileFormat.DETECTED).text())
          .hasMessageContaining("No table matches \"oder\"");
    }
  }

  @Test
  void wrongOptionIsRefusedWithNoMadeUpPlace() {
    FileFormat format =
        new FileFormat(Optional.empty(), Optional.empty(), Optional.empty(), Optional.of("nope"));
    assertThatThrownBy(() -> new Discovery("a.csv", Optional.empty(), false, format).text())
        .hasMessageStartingWith("\"encoding\" cannot be");
  }

  @Test
  void onlyStampsOfTheWholeRowCountAsChangeStamps() {
    assertThat(
            List.of(
                "updated_at",
                "LastModified",
                "last_update",
                "changed_on",
                "date_modified",
                "SystemModstamp"))
        .allMatch(Hints::isChangeStamp);
    assertThat(
            List.of(
                "created_at",
                "id",
                "password_changed_at",
                "posting_date",
                "updated_by",
                "exchanged_at"))
        .noneMatch(Hints::isChangeStamp);
  }

  @Property(tries = 300, seed = "7")
  void anyTextStaysInItsValueAndItsComment(@ForAll String text) {
    YamlText yaml =
        new YamlText()
            .comment(0, text + "\n]")
            .line(
                0,
                "sources: {s: {push: true, fields: {"
                    + YamlText.value("a" + text + "z")
                    + ": text}}}",
                text + "\r]");
    assertThat(read(yaml.toString()).sources().get("s").fields())
        .extracting(SourceDefinition.Field::name)
        .containsExactly("a" + text + "z");
  }

  @Property(tries = 300, seed = "7")
  void anyTablesGetValidNamesThatDiffer(@ForAll String table) {
    Naming naming = new Naming();
    assertThat(List.of(naming.choose(63, table), naming.choose(63, table)))
        .doesNotHaveDuplicates()
        .allMatch(name -> ConfigurationReader.isName(name) && name.getBytes(UTF_8).length <= 63);
  }

  private static Configuration read(String text) {
    return ConfigurationReader.read(text, Path.of("found.yaml"));
  }
}
