package io.tidemark.cli.syntax;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Commands in picocli's terms. Its annotations are not used: reading them slows every start. */
public final class Syntax {
  public static final Argument URL =
      Argument.option("--url", "URL", "Any node (TIDEMARK_URL). Default: http://127.0.0.1:7480");
  public static final Argument TOKEN =
      Argument.option("--token", "TOKEN", "The token (TIDEMARK_TOKEN). Default: the data folder's");
  public static final Argument DATA =
      Argument.option("--data", "DIR", "The node's data folder. Default: .tidemark");
  public static final Argument CA_CERT =
      Argument.option("--ca-cert", "FILE", "The authority to trust for HTTPS (TIDEMARK_CA_CERT).");
  public static final Argument JSON = Argument.flag("--json", "Print JSON.");
  public static final List<Argument> COMMON = List.of(URL, TOKEN, DATA, CA_CERT, JSON);

  static {
    // Every value is read as text, and finding these converters loads their modules.
    System.setProperty("picocli.converters.excludes", "java\\..*");
    System.setProperty("picocli.disable.closures", "true");
  }

  private Syntax() {}

  public static boolean isCommonWithValue(String word) {
    for (Argument option : COMMON) {
      if (option.name().equals(word)) {
        return !option.label().isEmpty();
      }
    }
    return false;
  }

  public static CommandLine commandLine(Command command) {
    return new CommandLine(spec(command).name("tidemark " + command.name()))
        .setExpandAtFiles(false);
  }

  public static CommandSpec spec(Command command) {
    CommandSpec spec = CommandSpec.create().interpolateVariables(false);
    int position = 0;
    for (Argument argument : command.arguments()) {
      if (argument.isOption()) {
        spec.addOption(option(argument));
      } else {
        spec.addPositional(positional(argument, position++));
      }
    }
    for (Argument argument : COMMON) {
      spec.addOption(option(argument));
    }
    return spec.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Print this.").build());
  }

  private static OptionSpec option(Argument argument) {
    OptionSpec.Builder option =
        OptionSpec.builder(argument.name())
            .description(argument.help())
            .required(argument.required());
    if (argument.label().isEmpty()) {
      return option.type(boolean.class).build();
    }
    return option.paramLabel(argument.label()).type(type(argument)).arity("1").build();
  }

  private static PositionalParamSpec positional(Argument argument, int position) {
    return PositionalParamSpec.builder()
        .paramLabel(argument.label())
        .description(argument.help())
        .index(position + (argument.repeats() ? "..*" : ""))
        .arity((argument.required() ? "1" : "0") + (argument.repeats() ? "..*" : "..1"))
        .required(argument.required())
        .type(type(argument))
        .build();
  }

  private static Class<?> type(Argument argument) {
    return argument.repeats() ? String[].class : String.class;
  }
}
