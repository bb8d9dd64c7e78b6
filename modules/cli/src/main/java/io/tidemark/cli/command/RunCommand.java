package io.tidemark.cli.command;

import io.tidemark.cli.output.CsvTable;
import io.tidemark.cli.output.Terminal;
import io.tidemark.cli.syntax.Command;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.client.Endpoint;
import io.tidemark.client.StoreClient;
import io.tidemark.client.TidemarkClient;
import io.tidemark.client.api.Outline;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.report.PlanReport;
import io.tidemark.model.report.RowQuery;
import io.tidemark.server.node.Node;
import io.tidemark.server.node.NodeSettings;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The whole job in one process. */
final class RunCommand {
  private static final long TOTALS_SHOWN = 20;

  private RunCommand() {}

  static Command command() {
    return new Command(
        "run",
        "Start, apply FILE, load every source, print what changed, and stop.",
        List.of(
            ConfigurationFile.FILE,
            ServeCommand.DB,
            DefinitionCommands.REBUILD,
            LoadCommand.FORCE,
            LoadCommand.SKIP),
        List.of("run examples/costs/tidemark.yaml"),
        RunCommand::run);
  }

  private static int run(Invocation invocation) {
    ConfigurationFile file = ConfigurationFile.read(invocation).checked();
    NodeSettings settings =
        NodeSettings.forOneCommand(
            invocation.find(ServeCommand.DB, "TIDEMARK_DB"), invocation.dataFolder());
    try (Node node = Node.start(settings)) {
      TidemarkClient client = new TidemarkClient(Endpoint.of(node.url(), node.token()));
      PlanReport plan = file.applyTo(client, false, invocation.all(DefinitionCommands.REBUILD));
      List<PlanReport.Change> changed =
          plan.changes().stream().filter(one -> one.action() != PlanReport.Action.KEEP).toList();
      if (!changed.isEmpty()) {
        DefinitionCommands.describe(new PlanReport(false, changed))
            .forEach(invocation.terminal()::tell);
      }
      Outline outline = client.outline();
      List<String> sources =
          LoadCommand.loadable(outline).stream().filter(named(plan, "source")).toList();
      int status =
          new Loads(invocation, client, sources, false).run(LoadCommand.options(invocation));
      if (!invocation.json() && status == 0) {
        outline.stores().stream()
            .filter(store -> store.kind() == StoreKind.MART)
            .map(Outline.StoreEntry::name)
            .filter(named(plan, "store"))
            .forEach(mart -> printTotals(mart, client, invocation.terminal()));
      }
      invocation.terminal().out().flush();
      return status;
    }
  }

  // The database may hold other files' definitions too.
  private static Predicate<String> named(PlanReport plan, String kind) {
    return plan.changes().stream()
            .filter(change -> change.kind().equals(kind))
            .map(PlanReport.Change::name)
            .collect(Collectors.toSet())
        ::contains;
  }

  private static void printTotals(String mart, TidemarkClient client, Terminal terminal) {
    terminal.print("");
    terminal.print(mart + ":");
    StoreClient.Rows first =
        new StoreClient.Rows(
            false, List.of(), 0, Optional.of(TOTALS_SHOWN + 1), RowQuery.Format.CSV, true);
    if (!client.store(mart).show(first, csv -> CsvTable.print(csv, terminal, TOTALS_SHOWN))) {
      terminal.print("(the first " + TOTALS_SHOWN + " rows)");
    }
  }
}
