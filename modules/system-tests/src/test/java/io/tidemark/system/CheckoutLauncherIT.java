package io.tidemark.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.testing.process.Launcher;
import io.tidemark.testing.process.Outcome;
import io.tidemark.testing.process.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The launcher in a checkout of one file, whose Maven only unpacks a script that prints its words.
 */
class CheckoutLauncherIT {
  private static final String MAVEN =
      """
      #!/bin/sh
      echo built >> builds; echo "Maven talks"; sleep 0.5
      test ! -e broken || exit 1
      bin=modules/cli/target/tidemark-1/tidemark-1/bin
      mkdir -p $bin && printf '#!/bin/sh\\necho "$@"' > $bin/tidemark && chmod +x $bin/tidemark
      """;

  @TempDir Path folder;
  private Path checkout;
  private Path source;
  private Launcher tidemark;

  @BeforeEach
  void checkOut() throws IOException {
    checkout = folder.resolve("my checkout");
    source = Files.createDirectories(checkout.resolve("modules/cli/src/main")).resolve("Main.java");
    Files.createFile(source);
    Path script = checkout.resolve("tidemark");
    Files.copy(
        Installation.CHECKOUT.resolve("tidemark"), script, StandardCopyOption.COPY_ATTRIBUTES);
    assertThat(Files.writeString(folder.resolve("mvn"), MAVEN).toFile().setExecutable(true))
        .isTrue();
    tidemark =
        new Launcher(Files.createSymbolicLink(folder.resolve("link"), script), folder)
            .with("PATH", folder + ":" + System.getenv("PATH"));
  }

  @Test
  void twoFirstUsesBuildOnceAndPrintOnlyTheirOwnOutput() {
    CompletableFuture<Outcome> other = CompletableFuture.supplyAsync(() -> tidemark.succeed("one"));

    assertThat(tidemark.succeed("two").out()).isEqualTo("two\n");
    assertThat(other.join().out()).isEqualTo("one\n");
    assertThat(checkout.resolve("builds")).content().hasLineCount(1);
  }

  @Test
  void buildsAgainOnlyWhenASourceChangesOrGoes() throws IOException {
    tidemark.succeed("status");
    assertThat(tidemark.succeed("status").err()).isEmpty();
    Files.writeString(source, "changed");
    tidemark.succeed("status");
    Files.delete(source);
    tidemark.succeed("status");

    assertThat(checkout.resolve("builds")).content().hasLineCount(3);
  }

  @Test
  void failedBuildShowsMavensMessagesAndIsTriedAgain() throws IOException {
    Path broken = Files.createFile(checkout.resolve("broken"));
    Outcome failed = tidemark.run("status");
    Files.delete(broken);

    assertThat(failed.status()).isEqualTo(1);
    assertThat(failed.out()).isEmpty();
    assertThat(failed.err()).contains("Maven talks");
    assertThat(tidemark.succeed("status").out()).isEqualTo("status\n");
  }

  @Test
  void lockOfABuildThatWasKilledIsTakenOver() throws IOException {
    String deadProcess = Processes.succeed("sh", "-c", "echo $$").out().strip();
    Path work = Files.createDirectories(checkout.resolve("target/launcher"));
    Files.createSymbolicLink(work.resolve("lock"), Path.of(deadProcess));

    assertThat(tidemark.succeed("status").out()).isEqualTo("status\n");
  }
}
