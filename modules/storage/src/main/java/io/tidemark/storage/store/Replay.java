package io.tidemark.storage.store;

import io.tidemark.model.catalog.Store;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Request;
import io.tidemark.storage.activation.ChangeLogWriter;
import io.tidemark.storage.activation.Mapping;
import io.tidemark.storage.activation.Stage;
import io.tidemark.storage.quarantine.ErrorStack;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The outcome of replaying an error stack.
 *
 * @param rows how many left it
 * @param entries what they added to the change log: one entry for each run of one feed's rows
 */
public record Replay(long rows, List<Request> entries) {
  static Replay run(Change change) throws SQLException {
    Ledger ledger = change.ledger();
    Store store = change.context().store();
    if (ledger.paused) {
      throw change
          .context()
          .refusal("is paused.", "Resume it first: tidemark resume store " + store.name());
    }
    ErrorStack errors = change.errors();
    long before = ledger.quarantined;
    for (ErrorStack.Run run : errors.readyRuns()) {
      long number = ++ledger.head;
      Stage stage = new Stage(change.session(), run.shape(), field -> true);
      ledger.quarantined -= errors.release(run, stage, number);
      Mapping mapping = new Mapping(store, run.feed(), stage);
      ChangeLogWriter log = change.logFrom(number);
      change.activate(
          mapping,
          layout -> mapping.plan(layout, Optional.empty(), Content.Keys.REPEATED, false),
          true,
          log);
      change.log(
          "replay",
          "quarantined rows of " + run.feed().name(),
          log.content(number),
          new History.Origin(
              number, Optional.empty(), Map.of(), Optional.of("replayed quarantined rows")));
    }
    return new Replay(before - ledger.quarantined, change.logged());
  }
}
