package io.tidemark.cli.syntax;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Commands in picocli's terms, from which it makes help and completion. */
public final class CommandSpecs {
  private CommandSpecs() {}

  public static CommandSpec of(Command command) {
    CommandSpec spec = CommandSpec.create().interpolateVariables(false);
    int position = 0;
    for (Argument argument : command.arguments()) {
      if (argument.isOption()) {
        spec.addOption(option(argument));
      } else {
        spec.addPositional(positional(argument, position++));
      }
    }
    for (Argument argument : Syntax.COMMON) {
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
