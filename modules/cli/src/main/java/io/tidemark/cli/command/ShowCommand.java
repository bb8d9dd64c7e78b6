package io.tidemark.cli.command;

import io.tidemark.cli.output.CsvTable;
import io.tidemark.cli.output.Terminal;
import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Command;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.client.StoreClient;
import io.tidemark.model.report.RowQuery;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Prints a store's rows. */
final class ShowCommand {
  static final Argument STORE = Argument.positional("STORE", "The store's name.");
  private static final Argument CHANGE_LOG =
      Argument.flag("--change-log", "Show the change log in place of the rows.");
  private static final Argument FORMAT =
      Argument.option("--format", "FORMAT", "table (default), csv or json.");
  private static final Argument LIMIT = Argument.option("--limit", "N", "At most this many rows.");
  private static final Argument OFFSET =
      Argument.option("--offset", "N", "Leave out this many rows at the start.");
  private static final Argument RAW =
      Argument.flag("--raw", "In CSV, leave text that a spreadsheet would run as it is.");

  private ShowCommand() {}

  static Command command() {
    return new Command(
        "show",
        "Print a store's rows in key order, or its change log.",
        List.of(STORE, CHANGE_LOG, FORMAT, LoadCommand.SELECT, LIMIT, OFFSET, RAW),
        List.of(
            "show totals",
            "show items --select area=4711 --format csv > items.csv",
            "show items --change-log --limit 20"),
        ShowCommand::run);
  }

  private static int run(Invocation invocation) {
    String format =
        invocation
            .choice(FORMAT, List.of("table", "csv", "json"))
            .orElse(invocation.json() ? "json" : "table");
    if (invocation.json() && !format.equals("json")) {
      throw invocation.wrong("--json and --format " + format + " exclude each other.");
    }
    boolean table = format.equals("table");
    StoreClient.Rows rows =
        new StoreClient.Rows(
            invocation.has(CHANGE_LOG),
            invocation.all(LoadCommand.SELECT),
            invocation.number(OFFSET).orElse(0L),
            invocation.number(LIMIT),
            format.equals("json") ? RowQuery.Format.JSON : RowQuery.Format.CSV,
            table || invocation.has(RAW));
    Terminal terminal = invocation.terminal();
    invocation
        .client()
        .store(invocation.text(STORE))
        .show(
            rows,
            body -> table ? CsvTable.print(body, terminal, Long.MAX_VALUE) : copy(body, terminal));
    return 0;
  }

  // Not transferTo: a PrintStream hides that its reader has gone, as after "| head".
  private static boolean copy(InputStream body, Terminal terminal) throws IOException {
    byte[] buffer = new byte[64 * 1024];
    for (int read = body.read(buffer); read >= 0; read = body.read(buffer)) {
      terminal.out().write(buffer, 0, read);
      terminal.checkOutput();
    }
    return true;
  }
}
