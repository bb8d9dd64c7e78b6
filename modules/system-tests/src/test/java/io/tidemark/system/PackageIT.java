package io.tidemark.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tidemark.postgres.Account;
import io.tidemark.testing.process.Launcher;
import io.tidemark.testing.process.NodeProcess;
import io.tidemark.testing.process.Outcome;
import io.tidemark.testing.process.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackageIT {
  @TempDir Path folder;

  @Test
  void exampleRunsElsewhereAndThenFindsNothingNew() throws IOException {
    Installation installed = unpackWithSmallArchive(folder.resolve("a user's programs"));
    Path link =
        Files.createSymbolicLink(folder.resolve("tm"), installed.home().resolve("bin/tidemark"));
    Launcher tidemark = new Launcher(link, folder);

    assertThat(rowsLoaded(tidemark, installed)).isPositive();
    assertThat(rowsLoaded(tidemark, installed)).isZero();
  }

  @Test
  void exampleRunsOnJava25WithNoWarning() throws IOException {
    Path jvms = Path.of("/usr/lib/jvm");
    assumeTrue(Files.isDirectory(jvms), "no other Java is installed");
    try (Stream<Path> homes = Files.list(jvms)) {
      Optional<Path> java = homes.filter(home -> home.toString().contains("-25-")).findFirst();
      assumeTrue(java.isPresent(), "Java 25 is not installed");
      Launcher tidemark =
          Installation.shared().launcher(folder).with("JAVA_HOME", java.get().toString());

      assertThat(rowsLoaded(tidemark, Installation.shared())).isPositive();
      assertThat(tidemark.succeed("--version").err()).isEmpty();
    }
  }

  @Test
  void exampleRunsForAnOrdinaryUserFromAnInstallationThatTheyCannotWrite() throws IOException {
    assumeTrue(Account.callerIsRoot(), "only root can act as another user");
    Installation installed = unpackWithSmallArchive(folder);
    Path home = Files.createDirectory(folder.resolve("home"));
    Processes.succeed("chown", "65534", folder.toString(), home.toString());
    List<String> script =
        List.of(
            "setpriv",
            "--reuid=65534",
            "--regid=65534",
            "--clear-groups",
            installed.home() + "/bin/tidemark");
    Launcher tidemark = new Launcher(script, home, Map.of("XDG_CACHE_HOME", home + "/cache"));

    assertThat(rowsLoaded(tidemark, installed)).isPositive();
    assertThat(home.resolve("cache")).isDirectoryRecursivelyContaining("glob:**/node.jsa");
  }

  @Test
  void discoverNeedsNoNodeAndLoadsNoPekko() throws IOException {
    Files.writeString(folder.resolve("items.csv"), "id,amount\n1,2.50\n");
    Launcher tidemark =
        Installation.shared()
            .launcher(folder)
            .with("TIDEMARK_JAVA_OPTS", "-Xlog:class+load:file=classes");

    assertThat(tidemark.succeed("discover", "items.csv").out()).contains("key: [id]");
    assertThat(folder.resolve("classes"))
        .content()
        .contains("Discovery")
        .doesNotContain(" org.apache.pekko");
  }

  @Test
  void clientCommandsComeFromTheClassArchiveAndLoadNoPekko() throws IOException {
    try (NodeProcess node = Installation.shared().launcher(folder).serve().awaitReady()) {
      node.cli().with("TIDEMARK_JAVA_OPTS", "-Xlog:class+load:file=classes").succeed("status");
    }

    assertThat(Files.readAllLines(folder.resolve("classes")))
        .anyMatch(line -> line.contains("io.tidemark.cli.Main source: shared objects file"))
        .noneMatch(line -> line.contains("org.apache.pekko"));
  }

  @Test
  void missingJavaIsNamed() {
    Outcome outcome =
        Installation.shared().launcher(folder).with("JAVA_HOME", folder.toString()).run("status");

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains("Java 17");
  }

  /** The whole class archive takes longer to make than a test takes to run. */
  private static Installation unpackWithSmallArchive(Path folder) throws IOException {
    Installation installed = Installation.unpack(folder);
    Path classes = installed.home().resolve("lib/node.classes");
    Files.write(classes, Files.readAllLines(classes).subList(0, 1000));
    return installed;
  }

  private static long rowsLoaded(Launcher tidemark, Installation installed) throws IOException {
    Outcome outcome = tidemark.succeed("run", installed.example(), "--json");
    assertThat(outcome.err()).doesNotContainIgnoringCase("warn");
    long rows = 0;
    for (JsonNode request : new ObjectMapper().readTree(outcome.out())) {
      rows += request.get("rows").asLong();
    }
    return rows;
  }
}
