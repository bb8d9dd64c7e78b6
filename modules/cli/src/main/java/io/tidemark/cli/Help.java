package io.tidemark.cli;

import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Command;
import io.tidemark.cli.syntax.CommandSpecs;
import io.tidemark.cli.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;

/** What {@code --help} prints. */
final class Help {
  private Help() {}

  static String overview(List<Command> commands) {
    StringBuilder text =
        new StringBuilder(
            """
            Tidemark keeps PostgreSQL tables in step with their sources by moving only what changed.

            Usage: tidemark COMMAND [OPTIONS]

            """);
    for (Command command : commands) {
      text.append("  %-17s %s\n".formatted(command.name(), command.summary()));
    }
    text.append("\nOptions of every command:\n");
    for (Argument option : Syntax.COMMON) {
      text.append("  %-17s %s\n".formatted(option.name() + " " + option.label(), option.help()));
    }
    return text.append(
            """
              --version         Print the version.

            "tidemark COMMAND --help" has each command's options, and examples.
            Exit status: 0 done, 1 failed or differences found, 2 wrong usage or configuration.
            """)
        .toString();
  }

  static String of(Command command) {
    CommandLine line =
        new CommandLine(CommandSpecs.of(command).name("tidemark " + command.name()))
            .setSeparator(" ");
    List<String> footer = new ArrayList<>(List.of("", "Examples:"));
    command.examples().forEach(example -> footer.add("  tidemark " + example));
    line.getCommandSpec()
        .usageMessage()
        .width(100)
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .description(command.summary(), "")
        .footer(footer.toArray(String[]::new));
    return line.getUsageMessage(CommandLine.Help.Ansi.OFF);
  }
}
