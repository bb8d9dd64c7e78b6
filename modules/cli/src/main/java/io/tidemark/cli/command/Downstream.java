package io.tidemark.cli.command;

import io.tidemark.cli.output.Terminal;
import io.tidemark.cli.output.Text;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.error.Problem;
import io.tidemark.model.report.StoreOutcome;
import java.util.Collection;

/** Tells of the stores that have not applied all that was delivered. */
final class Downstream {
  private Downstream() {}

  /** Waits for a store and for all that a source or store reaches, and gives the exit status. */
  static int await(Invocation invocation, FeedName feed) {
    return report(invocation.terminal(), invocation.client().feed(feed).awaitDownstream());
  }

  /** Gives the exit status: 1 if a store has failed. */
  static int report(Terminal terminal, Collection<StoreOutcome> stores) {
    int status = 0;
    for (StoreOutcome outcome : stores) {
      FeedName store = FeedName.store(outcome.store());
      switch (outcome.state()) {
        case PAUSED ->
            terminal.tell(
                store + " is paused. To let it go on: tidemark resume store " + store.name());
        case WAITING -> terminal.tell(store + " waits for the next load of one of its feeds.");
        case FAILED -> {
          terminal.tell(store + " failed: " + outcome.problem().map(Problem::message).orElse(""));
          status = 1;
        }
        case CURRENT, APPLYING -> {}
      }
      if (outcome.quarantined() > 0) {
        terminal.tell(
            "%s holds %s in quarantine. See: tidemark errors list %s"
                .formatted(store, Text.count(outcome.quarantined(), "row"), store.name()));
      }
    }
    return status;
  }
}
