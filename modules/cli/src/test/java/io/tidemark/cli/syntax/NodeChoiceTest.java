package io.tidemark.cli.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.cli.output.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodeChoiceTest {
  @TempDir Path data;

  @Test
  void dataFoldersTokenGoesOnlyToLoopback() throws IOException {
    Files.writeString(data.resolve("token"), "kept\n");
    for (String host : List.of("127.0.0.1", "127.0.0.2", "localhost", "[::1]")) {
      assertThat(token(Map.of(), "--url=http://" + host + ":1")).contains("kept");
    }
    for (String host : List.of("192.0.2.1", "example.com", "127.0.0.1.example.com")) {
      assertThat(token(Map.of(), "--url=http://" + host + ":1")).isEmpty();
    }
  }

  @Test
  void optionComesBeforeVariableAndThatBeforeTheFile() throws IOException {
    Files.writeString(data.resolve("token"), "kept");
    assertThat(token(Map.of("TIDEMARK_TOKEN", "set"), "--token=given")).contains("given");
    assertThat(token(Map.of("TIDEMARK_TOKEN", "set"), "--json")).contains("set");
    assertThat(token(Map.of("TIDEMARK_TOKEN", ""), "--json")).contains("kept");
  }

  private Optional<String> token(Map<String, String> environment, String option) {
    Command command = new Command("any", "", List.of(), List.of(), invocation -> 0);
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    Terminal terminal = new Terminal(InputStream.nullInputStream(), nowhere, nowhere, environment);
    return NodeChoice.endpoint(
            new Invocation(new Arguments(command, List.of("--data=" + data, option)), terminal))
        .token();
  }
}
