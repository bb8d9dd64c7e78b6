package io.tidemark.cli.command;

import com.google.common.util.concurrent.Uninterruptibles;
import io.tidemark.cli.output.Terminal;
import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Command;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.report.Status;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Shows what is going on. */
final class StatusCommand {
  private static final Argument NAMES =
      Argument.positional("NAME", "Only these sources and stores.").optional().repeated();
  private static final Argument WATCH =
      Argument.flag("--watch", "Print it again every two seconds, until Ctrl-C.");

  private StatusCommand() {}

  static Command command() {
    return new Command(
        "status",
        "Show each source's pointer and guarantee, each subscriber's lag, and failures.",
        List.of(NAMES, WATCH),
        List.of("status", "status items --watch"),
        StatusCommand::run);
  }

  private static int run(Invocation invocation) {
    Terminal terminal = invocation.terminal();
    print(invocation, fetch(invocation));
    while (invocation.has(WATCH)) {
      terminal.checkOutput();
      Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(2));
      try {
        print(invocation, fetch(invocation));
      } catch (TidemarkException e) {
        if (!e.problem().code().retriable()) {
          throw e;
        }
        terminal.tell(e.problem().cause());
      }
    }
    return 0;
  }

  private static void print(Invocation invocation, Status status) {
    Terminal terminal = invocation.terminal();
    if (invocation.has(WATCH) && !invocation.json()) {
      terminal.out().print(terminal.isInteractive() ? "\u001b[H\u001b[2J" : "\n");
    }
    invocation.show(status, () -> new StatusView(terminal).print(status));
  }

  private static Status fetch(Invocation invocation) {
    Status status = invocation.client().status();
    List<String> names = invocation.all(NAMES);
    if (names.isEmpty()) {
      return status;
    }
    Set<String> known = new LinkedHashSet<>();
    status.sources().forEach(source -> known.add(source.name()));
    status.stores().forEach(store -> known.add(store.name()));
    for (String name : names) {
      if (!known.contains(name)) {
        throw FeedChoice.unknown(name, known);
      }
    }
    return new Status(
        status.sources().stream().filter(source -> names.contains(source.name())).toList(),
        status.stores().stream().filter(store -> names.contains(store.name())).toList(),
        status.nodes());
  }
}
