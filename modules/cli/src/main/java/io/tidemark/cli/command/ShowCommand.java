package io.tidemark.cli.command;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.tidemark.cli.output.Table;
import io.tidemark.cli.output.Terminal;
import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Command;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.client.StoreClient;
import io.tidemark.client.api.DatabaseAddress;
import io.tidemark.model.report.RowQuery;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;

/** Gets at a store's rows. */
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
  private static final Argument JDBC = Argument.flag("--jdbc", "Print the JDBC URL.");

  // A table is aligned page by page, so that any number of rows fits in memory.
  private static final int PAGE_ROWS = 1000;
  private static final int WIDEST_CELL = 120;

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

  static Command databaseAddress() {
    return new Command(
        "db-url",
        "Print how psql or a BI tool reaches the stores.",
        List.of(JDBC),
        List.of("db-url", "db-url --jdbc"),
        invocation -> {
          DatabaseAddress address = invocation.client().databaseAddress();
          return invocation.say(address, invocation.has(JDBC) ? address.jdbcUrl() : address.url());
        });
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
            body -> table ? printTable(body, terminal, Long.MAX_VALUE) : copy(body, terminal));
    return 0;
  }

  private static boolean copy(InputStream body, Terminal terminal) throws IOException {
    byte[] buffer = new byte[64 * 1024];
    for (int read = body.read(buffer); read >= 0; read = body.read(buffer)) {
      terminal.out().write(buffer, 0, read);
      terminal.checkOutput();
    }
    return true;
  }

  /** Prints at most {@code most} rows of CSV as a table, and says whether those were all. */
  static boolean printTable(InputStream csv, Terminal terminal, long most) throws IOException {
    try (CsvReader<CsvRecord> reader = CsvReader.builder().skipEmptyLines(false).ofCsvRecord(csv)) {
      Iterator<CsvRecord> records = reader.iterator();
      Table table = new Table(records.next().getFields().toArray(String[]::new));
      for (long count = 1; count <= most && records.hasNext(); count++) {
        table.add(records.next().getFields().stream().map(ShowCommand::shortened).toList());
        if (count % PAGE_ROWS == 0) {
          terminal.print(table);
          terminal.checkOutput();
        }
      }
      terminal.print(table);
      return !records.hasNext();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static String shortened(String cell) {
    return cell.codePointCount(0, cell.length()) <= WIDEST_CELL
        ? cell
        : cell.substring(0, cell.offsetByCodePoints(0, WIDEST_CELL)) + "...";
  }
}
