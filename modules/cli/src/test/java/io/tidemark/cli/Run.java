package io.tidemark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.cli.output.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;

/** What one command printed, and how it ended. */
record Run(int status, String out, String err) {
  static Run of(Map<String, String> environment, String input, String... words) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new PrintStream(out, false, UTF_8),
            new PrintStream(err, true, UTF_8),
            environment);
    int status = Main.run(List.of(words), terminal);
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  @CanIgnoreReturnValue
  Run endsWith(int expected) {
    assertThat(status).as(err).isEqualTo(expected);
    assertThat(err).doesNotContain("\tat ", "unexpectedly");
    return this;
  }
}
