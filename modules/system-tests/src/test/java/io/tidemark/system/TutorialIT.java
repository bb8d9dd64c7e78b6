package io.tidemark.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tidemark.testing.TestPostgres;
import io.tidemark.testing.process.Launcher;
import io.tidemark.testing.process.NodeProcess;
import io.tidemark.testing.process.Outcome;
import io.tidemark.testing.process.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the tutorial's {@code sh} blocks, and holds each to the {@code text} block after it. */
class TutorialIT {
  private static final Pattern STEP =
      Pattern.compile("```sh\n(.*?)```\n(?:\n```text\n(.*?)```)?", Pattern.DOTALL);

  @TempDir Path folder;

  @Test
  void commandsPrintWhatThePageShows() throws IOException {
    assumeTrue(System.getenv("CI") != null || hasPsql(), "psql is not installed");
    String page = Files.readString(Installation.CHECKOUT.resolve("docs/tutorial.md"));
    List<MatchResult> steps = STEP.matcher(page).results().toList();
    assertThat(steps).hasSizeGreaterThan(5);

    Installation installed = Installation.shared();
    try (NodeProcess node = installed.launcher(folder).serve().awaitReady()) {
      Launcher shell =
          new Launcher(List.of("bash", "-ec"), folder, node.cli().environment())
              .with("PATH", installed.home().resolve("bin") + ":" + System.getenv("PATH"))
              .with("PSQLRC", "/dev/null")
              .with("SHOP", TestPostgres.shared().newDatabase().url().replaceFirst("jdbc:", ""));
      for (MatchResult step : steps) {
        Outcome outcome = shell.succeed("exec 2>&1\n" + step.group(1));
        assertThat(unaligned(outcome.out()))
            .as(step.group(1))
            .matches(shown(Objects.requireNonNullElse(step.group(2), "")));
      }
    }
    assertThat(folder.resolve("repair.txt")).content().contains("id=1");
  }

  private static boolean hasPsql() {
    return Processes.run(new ProcessBuilder("sh", "-c", "command -v psql")).status() == 0;
  }

  /** Three dots stand for the rest of a line, such as a time. */
  private static String shown(String text) {
    return Pattern.quote(unaligned(text)).replace("...", "\\E.*\\Q");
  }

  private static String unaligned(String text) {
    return text.lines()
        .map(line -> line.strip().replaceAll(" +", " "))
        .collect(Collectors.joining("\n"));
  }
}
