package io.tidemark.cli.command;

import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Command;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.client.TidemarkClient;
import io.tidemark.client.api.Calls;
import io.tidemark.client.api.Outline;
import io.tidemark.model.request.UpdateMode;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashSet;
import java.util.List;

/** Loads sources. */
final class LoadCommand {
  private static final Argument SOURCES =
      Argument.positional("SOURCE", "Loaded in this order. Default: all but push sources.")
          .optional()
          .repeated();
  private static final Argument MODE =
      Argument.option("--mode", "MODE", "auto (default), init, init-without-data, delta or full.");
  static final Argument SELECT =
      Argument.option(
              "--select", "F=V|F=LOW..HIGH", "Only these rows. OR within a field, AND across.")
          .repeated();
  private static final Argument AS_OF =
      Argument.option("--as-of", "DATE", "The day from which a replaced window is counted.");
  static final Argument FORCE =
      Argument.flag("--force", "Load files although a store would count their rows again.");
  static final Argument SKIP =
      Argument.flag("--skip", "Mark such files as known, and deliver nothing of them.");
  private static final Argument NO_WAIT =
      Argument.flag("--no-wait", "Return as soon as the loads have started.");

  private LoadCommand() {}

  static Command command() {
    return new Command(
        "load",
        "Read what changed, and wait until every store downstream has applied it.",
        List.of(SOURCES, MODE, SELECT, AS_OF, FORCE, SKIP, NO_WAIT),
        List.of(
            "load",
            "load items --mode init --select area=4711 --select period=202601..202606",
            "load plan --as-of 2026-01-19"),
        LoadCommand::run);
  }

  private static int run(Invocation invocation) {
    Calls.Load load = options(invocation);
    TidemarkClient client = invocation.client();
    boolean named = invocation.has(SOURCES);
    List<String> sources =
        named
            ? List.copyOf(new LinkedHashSet<>(invocation.all(SOURCES)))
            : loadable(client.outline());
    if (sources.isEmpty()) {
      invocation.terminal().tell("There is no source to load. Add one with: tidemark apply FILE");
    }
    Loads loads = new Loads(invocation, client, sources, named);
    return invocation.has(NO_WAIT) ? loads.start(load) : loads.run(load);
  }

  static List<String> loadable(Outline outline) {
    return outline.sources().stream()
        .filter(source -> !source.push())
        .map(Outline.SourceEntry::name)
        .toList();
  }

  static Calls.Load options(Invocation invocation) {
    try {
      return new Calls.Load(
          invocation.choice(MODE, List.of(UpdateMode.values())),
          invocation.all(SELECT),
          invocation.find(AS_OF).map(LocalDate::parse),
          invocation.has(FORCE),
          invocation.has(SKIP));
    } catch (DateTimeParseException e) {
      throw invocation.wrong(
          "--as-of must be a date such as 2026-01-31, not \"" + e.getParsedString() + "\".");
    }
  }
}
