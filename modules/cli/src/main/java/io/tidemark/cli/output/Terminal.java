package io.tidemark.cli.output;

import io.tidemark.model.error.Problem;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Map;

/** A command's surroundings. Results go to {@code out} and messages to {@code err}. */
public record Terminal(
    InputStream in, PrintStream out, PrintStream err, Map<String, String> environment) {
  /** Nobody reads the output any more, as after {@code | head}. */
  public static final class OutputClosed extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** Whether a person is watching, so that lines may be redrawn. */
  public boolean isInteractive() {
    String kind = environment.getOrDefault("TERM", "dumb");
    return !kind.equals("dumb") && System.console() != null;
  }

  /** Prints a line of the result. */
  public void print(String line) {
    out.println(Text.harmless(line));
  }

  public void print(Table table) {
    table.lines().forEach(out::println);
  }

  /** Prints a message, which may have several lines. */
  public void tell(String message) {
    out.flush();
    message.lines().forEach(line -> err.println(Text.harmless(line)));
  }

  public void complain(Problem problem) {
    tell(problem.message());
  }

  /** Flushes, and ends the command if its output cannot be written. */
  public void checkOutput() {
    if (out.checkError()) {
      throw new OutputClosed();
    }
  }
}
