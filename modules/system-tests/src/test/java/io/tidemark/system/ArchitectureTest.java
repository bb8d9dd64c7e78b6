package io.tidemark.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final List<String> MODULES =
      List.of("postgres", "model", "extract", "storage", "cluster", "client", "server", "cli");
  private static final String PEKKO = "org.apache.pekko..";
  private static final String[] JDBC = {
    "java.sql..", "javax.sql..", "org.jdbi..", "org.postgresql.."
  };
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(MODULES.stream().map(name -> "io.tidemark." + name).toList());

  @Test
  void eachModuleUsesOnlyThoseAboveIt() {
    for (int module = 0; module < MODULES.size(); module++) {
      knowsNothingOf(MODULES.get(module), "io.tidemark.testing..");
      for (String below : MODULES.subList(module + 1, MODULES.size())) {
        knowsNothingOf(MODULES.get(module), packages(below));
      }
    }
  }

  @Test
  void modelKnowsNothingOfPekkoOrJdbc() {
    knowsNothingOf("model", PEKKO);
    knowsNothingOf("model", JDBC);
  }

  @Test
  void extractKnowsNothingOfPekko() {
    knowsNothingOf("extract", PEKKO);
  }

  @Test
  void storageKnowsNothingOfPekkoOrOfHowSourcesAreRead() {
    knowsNothingOf("storage", PEKKO, packages("extract"));
  }

  @Test
  void clusterKnowsNothingOfHttpAndRunsNoSql() {
    knowsNothingOf("cluster", "org.apache.pekko.http..", "java.net.http..");
    // It may hand a transaction from one part of the storage module to another.
    noClasses()
        .that()
        .resideInAPackage(packages("cluster"))
        .should()
        .accessClassesThat()
        .resideInAnyPackage("java.sql..", "org.jdbi..", "org.postgresql..")
        .check(PRODUCT);
  }

  @Test
  void clientKnowsOnlyTheModel() {
    knowsNothingOf("client", PEKKO, packages("extract"), packages("storage"), packages("cluster"));
    knowsNothingOf("client", JDBC);
  }

  @Test
  void commandsKnowNothingOfPekko() {
    knowsNothingOf("cli", PEKKO);
  }

  private static void knowsNothingOf(String module, String... packages) {
    noClasses()
        .that()
        .resideInAPackage(packages(module))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages)
        .check(PRODUCT);
  }

  private static String packages(String module) {
    return "io.tidemark." + module + "..";
  }
}
