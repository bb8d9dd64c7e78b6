package io.tidemark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tidemark.cli.output.Terminal;
import io.tidemark.model.error.Problem;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.List;

/** The command line's entry point. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    Terminal terminal =
        new Terminal(
            System.in,
            new PrintStream(
                new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), false, UTF_8),
            new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
            System.getenv());
    System.exit(run(List.of(arguments), terminal));
  }

  /** Runs one command, and gives its exit status. */
  public static int run(List<String> words, Terminal terminal) {
    try {
      return Parser.execute(words, terminal);
    } catch (Terminal.OutputClosed e) {
      return 1;
    } catch (RuntimeException e) {
      Problem problem = Problem.of(e);
      terminal.complain(problem);
      return problem.code().exitStatus();
    } finally {
      terminal.out().flush();
    }
  }
}
