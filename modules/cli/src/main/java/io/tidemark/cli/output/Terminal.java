package io.tidemark.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tidemark.model.error.Problem;
import java.io.Console;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
    return !kind.equals("dumb") && isTerminal(System.console());
  }

  // Java 22 to 24 give a console for redirected streams too, and have a method to tell.
  private static boolean isTerminal(@Nullable Console console) {
    try {
      return console != null && (boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException beforeJava22) {
      return true;
    }
  }

  /** Prints a line of the result. */
  public void print(String line) {
    out.println(Text.harmless(line));
  }

  public void print(Table table) {
    out.writeBytes(table.takeLines().getBytes(UTF_8));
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
