package io.tidemark.storage.store;

import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.report.VerifyReport;
import io.tidemark.model.request.Delivery;
import io.tidemark.model.request.Request;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.selection.Selection;
import io.tidemark.storage.activation.Activation;
import io.tidemark.storage.activation.Layout;
import io.tidemark.storage.activation.Session;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds how a store differs from its feeds' stock, in one snapshot and without its lock. */
final class Comparison {
  private static final int EXAMPLES = 20;

  private final StoreContext context;
  private final Session session;
  private final Store store;

  Comparison(StoreContext context, Session session) {
    this.context = context;
    this.session = session;
    store = context.store();
  }

  VerifyReport of(List<Delivery> pending, List<Delivery> openings) throws SQLException {
    Layout active =
        Layout.active(store)
            .orElseThrow(
                () -> context.refusal("has no active table to compare.", "Verify another store."));
    Ledger ledger = context.snapshot(session);
    List<Step> waiting = new Fence(store, ledger).admit(pending);
    Layout layout = waiting.isEmpty() ? active : copyWith(active, waiting);
    Map<String, Long> totals = new HashMap<>(Map.of("missing", 0L, "extra", 0L, "different", 0L));
    List<VerifyReport.Difference> examples = new ArrayList<>();
    for (Delivery opening : openings) {
      Map<String, Long> counts = new HashMap<>();
      for (List<Optional<String>> row : differences(layout, ledger, opening)) {
        String kind = row.get(0).orElseThrow();
        counts.put(kind, Long.valueOf(row.get(1).orElseThrow()));
        Map<String, Optional<String>> key = new LinkedHashMap<>();
        layout.shape().key().forEach(column -> key.put(column, row.get(2 + key.size())));
        examples.add(new VerifyReport.Difference(kind, key));
      }
      counts.forEach((kind, count) -> totals.merge(kind, count, Long::sum));
    }
    return new VerifyReport(
        store.name(),
        Instant.now(),
        totals.getOrDefault("missing", 0L),
        totals.getOrDefault("extra", 0L),
        totals.getOrDefault("different", 0L),
        examples.stream().limit(EXAMPLES).toList(),
        false);
  }

  private List<List<Optional<String>>> differences(Layout layout, Ledger ledger, Delivery opening)
      throws SQLException {
    Feed feed = store.feed(opening.feed()).orElseThrow(context::changing);
    Request stock = opening.request();
    if (ledger
        .state()
        .position(opening.feed())
        .filter(at -> at.number() > stock.number())
        .isPresent()) {
      throw ErrorCode.BUSY.because(
          "store \"" + store.name() + "\" has moved on since " + feed.name() + " was read.",
          "Verify it again.");
    }
    Optional<Selection> replaces = Optional.of(stock.content().replaces().orElse(Selection.ALL));
    Step step = new Step(ledger.head + 1, feed, opening, Map.of(), replaces, Set.of());
    return activation(layout, List.of(step)).differences(EXAMPLES);
  }

  private Layout copyWith(Layout active, List<Step> waiting) throws SQLException {
    Layout copy = new Layout("pg_temp", "compared", active.shape());
    session.execute(
        "CREATE TEMPORARY TABLE %s ON COMMIT DROP AS SELECT %s FROM %s; %s"
            .formatted(
                copy.sql(),
                PostgresSql.names(active.shape().names()),
                active.sql(),
                copy.addKey()));
    for (List<Step> run : Step.runs(waiting)) {
      activation(copy, run).run();
    }
    return copy;
  }

  private Activation activation(Layout layout, List<Step> run) throws SQLException {
    Intake intake = new Intake(context, session, run, context::images);
    intake.ignoreFaults(session);
    return new Activation(session, intake.plan(layout));
  }
}
