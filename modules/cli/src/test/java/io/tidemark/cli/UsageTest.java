package io.tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.cli.command.Commands;
import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Command;
import io.tidemark.testing.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What needs no node. */
class UsageTest {
  private static final String NOBODY = "http://127.0.0.1:" + Ports.free();

  @Test
  void everyCommandHasHelpAndIsInTheReference() throws IOException {
    String reference = Files.readString(Path.of("../../docs/commands.md"));
    String overview = run("--help").endsWith(0).out();
    for (Command command : Commands.all()) {
      assertThat(overview).contains(command.name());
      assertThat(run(command.name() + " --help").endsWith(0).out()).contains("Examples:", "--json");
      assertThat(reference).contains("`" + command.name());
      command.arguments().stream()
          .map(Argument::name)
          .filter(name -> name.startsWith("--"))
          .forEach(option -> assertThat(reference).contains(option));
    }
  }

  @Test
  void wrongUsageEndsWithTwoAndNamesTheRemedy() {
    assertThat(run("lod").endsWith(2).err()).contains("\"load\"");
    assertThat(run("load --mod init").endsWith(2).err()).contains("\"--mode\"");
    assertThat(run("load --mode all").endsWith(2).err()).contains("init-without-data");
    assertThat(run("load --as-of 1.2.26").endsWith(2).err()).contains("2026-01-31");
    assertThat(run("rollback items").endsWith(2).err()).contains("--to");
    assertThat(run("rollback items --to x").endsWith(2).err()).contains("whole number");
    assertThat(run("show a b").endsWith(2).err()).contains("too many");
    assertThat(run("load --mode --json").endsWith(2).err()).contains("needs a value");
    assertThat(run("load --mode init --mode full").endsWith(2).err()).contains("twice");
    assertThat(run("apply a.yaml --dry-run=false").endsWith(2).err()).contains("takes no value");
    assertThat(run("apply -- --a.yaml").endsWith(2).err()).contains("no file --a.yaml");
    assertThat(run("pointer").endsWith(2).err()).contains("pointer reset");
    assertThat(run("apply absent.yaml").endsWith(2).err()).contains("no file absent.yaml");
    assertThat(run("status --url 7480").endsWith(2).err()).contains("http://HOST:PORT");
    assertThat(run("status --tokn=secret").endsWith(2).err()).doesNotContain("secret");
  }

  @Test
  void absentNodeIsNamed() {
    Run run = run("--json status").endsWith(1);
    assertThat(run("pointer set items -5").endsWith(1).err()).isEqualTo(run.err());
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("No node answers at " + NOBODY, "tidemark serve");
  }

  @Test
  void wrongFileFailsBeforeAnythingStarts(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("t.yaml"), "sorces: {}\n");
    Path data = folder.resolve("data");
    assertThat(run("run " + file + " --data " + data).endsWith(2).err())
        .contains("t.yaml:1", "sources");
    assertThat(data).doesNotExist();
  }

  @Test
  void completionKnowsCommandsAndOptions() {
    assertThat(run("completion").endsWith(0).out())
        .contains("_picocli_tidemark_pointer_set", "--as-of");
  }

  private static Run run(String line) {
    return Run.of(Map.of("TIDEMARK_URL", NOBODY), "", line.split(" ", -1));
  }
}
