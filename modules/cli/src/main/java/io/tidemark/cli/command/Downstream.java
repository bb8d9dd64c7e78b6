package io.tidemark.cli.command;

import io.tidemark.cli.output.Terminal;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.client.TidemarkClient;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.error.Problem;
import io.tidemark.model.report.StoreOutcome;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Tells of the stores that have not applied what was delivered. */
final class Downstream {
  private Downstream() {}

  /** Waits for the stores that a source or store reaches, and gives the exit status. */
  static int await(Invocation invocation, FeedName feed) {
    return report(invocation.terminal(), invocation.client().feed(feed).awaitDownstream());
  }

  /** Waits for a store itself, and for those that it reaches. Gives the exit status. */
  static int awaitStore(Invocation invocation, String name) {
    TidemarkClient client = invocation.client();
    Map<String, StoreOutcome> outcomes = new LinkedHashMap<>();
    client.outline().stores().stream()
        .filter(store -> store.name().equals(name))
        .flatMap(store -> store.from().stream())
        .flatMap(feed -> client.feed(feed).awaitDownstream().stream())
        .filter(outcome -> outcome.store().equals(name))
        .forEach(outcome -> outcomes.put(name, outcome));
    return Math.max(
        report(invocation.terminal(), outcomes.values()), await(invocation, FeedName.store(name)));
  }

  /** Gives the exit status: 1 if a store has failed. */
  static int report(Terminal terminal, Collection<StoreOutcome> stores) {
    int status = 0;
    for (StoreOutcome outcome : stores) {
      FeedName store = FeedName.store(outcome.store());
      switch (outcome.state()) {
        case PAUSED ->
            terminal.tell(
                store + " is paused. It catches up after: tidemark resume store " + store.name());
        case WAITING -> terminal.tell(store + " waits for the next load of one of its feeds.");
        case FAILED -> {
          terminal.tell(store + " failed: " + outcome.problem().map(Problem::message).orElse(""));
          status = 1;
        }
        case CURRENT, APPLYING -> {}
      }
    }
    return status;
  }
}
