package io.tidemark.cli.command;

import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Command;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.report.PlanReport;
import java.util.ArrayList;
import java.util.List;

/** Adds, changes and removes definitions. */
final class DefinitionCommands {
  static final Argument REBUILD =
      Argument.option(
              "--rebuild", "NAME", "Let this source or store start over, with all that it feeds.")
          .repeated();
  private static final Argument DRY_RUN =
      Argument.flag("--dry-run", "Check the file and print the plan, but change nothing.");
  private static final Argument KIND = Argument.positional("source|store", "What to remove.");
  private static final Argument NAME = Argument.positional("NAME", "Its name.");

  private DefinitionCommands() {}

  static Command apply() {
    return new Command(
        "apply",
        "Check a configuration against the live connections, and apply all of it or nothing.",
        List.of(ConfigurationFile.FILE, DRY_RUN, REBUILD),
        List.of("apply tidemark.yaml --dry-run", "apply tidemark.yaml --rebuild totals"),
        invocation ->
            show(
                invocation,
                ConfigurationFile.read(invocation)
                    .applyTo(
                        invocation.client(), invocation.has(DRY_RUN), invocation.all(REBUILD))));
  }

  static Command drop() {
    return new Command(
        "drop",
        "Remove a source, or a store with its table.",
        List.of(KIND, NAME),
        List.of("drop store totals"),
        invocation -> {
          FeedName.Kind kind =
              invocation.choice(KIND, List.of(FeedName.Kind.values())).orElseThrow();
          return show(
              invocation,
              invocation.client().feed(new FeedName(kind, invocation.text(NAME))).drop());
        });
  }

  private static int show(Invocation invocation, PlanReport plan) {
    List<String> lines = new ArrayList<>(describe(plan));
    if (!plan.dryRun()
        && plan.changes().stream()
            .anyMatch(change -> change.action() == PlanReport.Action.REBUILD)) {
      lines.add("A rebuilt store keeps its old rows until its sources are loaded: tidemark load");
    }
    return invocation.show(plan, () -> lines.forEach(invocation.terminal()::print));
  }

  static List<String> describe(PlanReport plan) {
    List<String> lines = new ArrayList<>();
    for (PlanReport.Change change : plan.changes()) {
      String action = change.action().toString();
      lines.add(action + " ".repeat(8 - action.length()) + change.kind() + " " + change.name());
      change.notes().forEach(note -> lines.add(" ".repeat(10) + note));
    }
    if (plan.dryRun()) {
      lines.add("This was a dry run: nothing has changed.");
    } else if (plan.changes().stream()
        .allMatch(change -> change.action() == PlanReport.Action.KEEP)) {
      lines.add("Nothing has changed.");
    }
    return lines;
  }
}
