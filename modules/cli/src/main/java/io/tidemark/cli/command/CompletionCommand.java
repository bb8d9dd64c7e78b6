package io.tidemark.cli.command;

import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Command;
import io.tidemark.cli.syntax.CommandSpecs;
import io.tidemark.cli.syntax.Invocation;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Shell completion. */
final class CompletionCommand {
  private static final Argument SHELL =
      Argument.positional("SHELL", "bash or zsh. One script serves both.").optional();

  private CompletionCommand() {}

  static Command command() {
    return new Command(
        "completion",
        "Print a completion script for bash and zsh.",
        List.of(SHELL),
        List.of("completion > ~/.local/share/bash-completion/completions/tidemark"),
        CompletionCommand::run);
  }

  private static int run(Invocation invocation) {
    String shell = invocation.choice(SHELL, List.of("bash", "zsh")).orElse("bash");
    CommandSpec root = CommandSpec.create().name("tidemark");
    for (String word : Commands.NAMES) {
      CommandSpec family = CommandSpec.create();
      for (Command command : Commands.family(word)) {
        if (command.name().equals(word)) {
          family = CommandSpecs.of(command);
        } else {
          family.addSubcommand(
              command.name().substring(word.length() + 1), CommandSpecs.of(command));
        }
      }
      root.addSubcommand(word, family);
    }
    String script = AutoComplete.bash("tidemark", new CommandLine(root));
    return invocation.show(
        new TreeMap<>(Map.of("shell", shell, "script", script)),
        () -> invocation.terminal().out().print(script));
  }
}
