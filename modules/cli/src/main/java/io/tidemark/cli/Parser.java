package io.tidemark.cli;

import io.tidemark.cli.command.Commands;
import io.tidemark.cli.output.Terminal;
import io.tidemark.cli.syntax.Arguments;
import io.tidemark.cli.syntax.Command;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.cli.syntax.Syntax;
import io.tidemark.client.json.RecordJson;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.row.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Finds the command among the words, and builds that one alone. */
final class Parser {
  /** These may leave out their first command's word: "errors STORE" is "errors list STORE". */
  private static final List<String> HAVE_A_DEFAULT = List.of("errors", "pointer");

  private Parser() {}

  static int execute(List<String> given, Terminal terminal) {
    List<String> words = new ArrayList<>(given);
    String first = takeName(words);
    if (first.equals("help")) {
      words.add("--help");
      first = takeName(words);
    }
    if (first.isEmpty()) {
      return withoutCommand(words, terminal);
    }
    List<Command> family = Commands.family(first);
    if (family.isEmpty()) {
      throw ErrorCode.INVALID.because(
          "There is no command \"" + first + "\".",
          Names.suggestion(first, Commands.NAMES) + " See: tidemark --help");
    } else if (family.get(0).name().equals(first)) {
      return run(family.get(0), words, terminal);
    }
    List<String> rest = new ArrayList<>(words);
    String second = takeName(rest);
    for (Command command : family) {
      if (command.name().equals(first + " " + second)) {
        return run(command, rest, terminal);
      }
    }
    if (HAVE_A_DEFAULT.contains(first) && !second.isEmpty()) {
      return run(family.get(0), words, terminal);
    }
    return overview(family, words, terminal);
  }

  /** Removes and gives the first word that is neither an option nor a common option's value. */
  private static String takeName(List<String> words) {
    for (int i = 0; i < words.size(); i++) {
      if (!words.get(i).startsWith("-")) {
        return words.remove(i);
      } else if (Syntax.isCommonWithValue(words.get(i))) {
        i++;
      }
    }
    return "";
  }

  private static int withoutCommand(List<String> words, Terminal terminal) {
    if (!words.contains("--version") && !words.contains("-V")) {
      return overview(Commands.all(), words, terminal);
    }
    String version = Version.current();
    terminal.print(
        words.contains("--json")
            ? RecordJson.write(Map.of("version", version))
            : "tidemark " + version);
    return 0;
  }

  private static int overview(List<Command> commands, List<String> words, Terminal terminal) {
    boolean asked = asksForHelp(words);
    (asked ? terminal.out() : terminal.err()).print(Help.overview(commands));
    return asked ? 0 : ErrorCode.INVALID.exitStatus();
  }

  private static int run(Command command, List<String> words, Terminal terminal) {
    if (asksForHelp(words)) {
      terminal.out().print(Help.of(command));
      return 0;
    }
    return command.action().run(new Invocation(new Arguments(command, words), terminal));
  }

  private static boolean asksForHelp(List<String> words) {
    return words.contains("--help") || words.contains("-h");
  }
}
