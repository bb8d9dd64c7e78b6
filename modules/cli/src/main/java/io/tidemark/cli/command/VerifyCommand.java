package io.tidemark.cli.command;

import io.tidemark.cli.output.Table;
import io.tidemark.cli.output.Terminal;
import io.tidemark.cli.output.Text;
import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Command;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.report.VerifyReport;
import java.util.List;

/** Compares a store with its source. */
final class VerifyCommand {
  private static final Argument REPAIR =
      Argument.flag("--repair", "Apply the differences to the store, as a request.");

  private VerifyCommand() {}

  static Command command() {
    return new Command(
        "verify",
        "Compare a store with its source, to find what no delta can see.",
        List.of(ShowCommand.STORE, REPAIR),
        List.of("verify items", "verify items --repair"),
        VerifyCommand::run);
  }

  private static int run(Invocation invocation) {
    String store = invocation.text(ShowCommand.STORE);
    VerifyReport report = invocation.client().store(store).verify(invocation.has(REPAIR));
    invocation.show(report, () -> print(report, invocation.terminal()));
    if (report.differences() == 0) {
      // What waits is no difference, but a store that has failed may never apply it.
      return Downstream.report(
          invocation.terminal(),
          invocation.client().feed(FeedName.store(store)).awaitDownstream().stream()
              .filter(outcome -> outcome.store().equals(store))
              .toList());
    } else if (report.repaired()) {
      return Downstream.await(invocation, FeedName.store(store));
    }
    invocation
        .terminal()
        .tell(
            Text.count(report.differences(), "difference")
                + " found. To mend the store: tidemark verify "
                + store
                + " --repair");
    return 1;
  }

  private static void print(VerifyReport report, Terminal terminal) {
    if (!report.examples().isEmpty()) {
      Table table = new Table("DIFFERENCE", "KEY");
      report.examples().forEach(example -> table.add(example.kind(), Text.fields(example.key())));
      terminal.print(table);
    }
    terminal.print(report.store() + ": " + summary(report));
  }

  static String summary(VerifyReport report) {
    if (report.differences() == 0) {
      return "no differences";
    }
    return Text.number(report.missing())
        + " missing, "
        + Text.number(report.extra())
        + " extra, "
        + Text.number(report.different())
        + " different"
        + (report.repaired() ? "; repaired" : "");
  }
}
