package io.tidemark.cli.command;

import io.tidemark.cli.syntax.Command;
import java.util.List;

/** All commands. Each family is built only when it is asked for, which keeps starts short. */
public final class Commands {
  /** First words, in the order of the help. */
  public static final List<String> NAMES =
      List.of(
          "run",
          "serve",
          "discover",
          "apply",
          "drop",
          "load",
          "push",
          "show",
          "db-url",
          "status",
          "requests",
          "cancel",
          "pause",
          "resume",
          "pointer",
          "repeat",
          "rollback",
          "verify",
          "errors",
          "token",
          "audit",
          "cluster",
          "completion");

  private Commands() {}

  /** The commands that start with this word. */
  public static List<Command> family(String word) {
    return switch (word) {
      case "run" -> List.of(RunCommand.command());
      case "serve" -> List.of(ServeCommand.command());
      case "discover" -> List.of(DiscoverCommand.command());
      case "apply" -> List.of(DefinitionCommands.apply());
      case "drop" -> List.of(DefinitionCommands.drop());
      case "load" -> List.of(LoadCommand.command());
      case "push" -> List.of(PushCommand.command());
      case "show" -> List.of(ShowCommand.command());
      case "db-url" -> List.of(DatabaseAddressCommand.command());
      case "status" -> List.of(StatusCommand.command());
      case "requests" -> List.of(QueueCommands.requests());
      case "cancel" -> List.of(SteeringCommands.cancel());
      case "pause" -> List.of(SteeringCommands.pause());
      case "resume" -> List.of(SteeringCommands.resume());
      case "pointer" -> PointerCommands.all();
      case "repeat" -> List.of(QueueCommands.repeat());
      case "rollback" -> List.of(QueueCommands.rollback());
      case "verify" -> List.of(VerifyCommand.command());
      case "errors" -> ErrorCommands.all();
      case "token" -> TokenCommands.all();
      case "audit" -> List.of(AuditCommand.command());
      case "cluster" -> ClusterCommands.all();
      case "completion" -> List.of(CompletionCommand.command());
      default -> List.of();
    };
  }

  public static List<Command> all() {
    return NAMES.stream().flatMap(word -> family(word).stream()).toList();
  }
}
