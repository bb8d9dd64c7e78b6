package io.tidemark.cli.syntax;

import java.util.List;

/**
 * One command of the command line, with all that its help says.
 *
 * @param name one word, or two as in {@code pointer show}
 * @param examples without the leading {@code tidemark}
 */
public record Command(
    String name, String summary, List<Argument> arguments, List<String> examples, Action action) {
  /** Does the work and gives the exit status. */
  public interface Action {
    int run(Invocation invocation);
  }
}
