package io.tidemark.storage.store;

import static java.util.stream.Collectors.joining;

import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.checksum.Buckets;
import io.tidemark.model.checksum.ChecksumSql;
import io.tidemark.model.checksum.Checksums;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.report.VerifyReport;
import io.tidemark.model.request.Delivery;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.selection.Selection;
import io.tidemark.storage.activation.Activation;
import io.tidemark.storage.activation.Layout;
import io.tidemark.storage.activation.Mapping;
import io.tidemark.storage.activation.Plan;
import io.tidemark.storage.activation.Predicates;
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
import java.util.function.UnaryOperator;

/** Finds how a store differs from its feeds' stock, in one snapshot and without its lock. */
final class Comparison {
  private static final int EXAMPLES = 20;

  private final StoreContext context;
  private final Session session;
  private final Store store;
  private final Layout active;
  private final Ledger ledger;
  private final Map<String, Long> totals = new HashMap<>();
  private final List<VerifyReport.Difference> examples = new ArrayList<>();

  Comparison(StoreContext context, Session session) throws SQLException {
    this.context = context;
    this.session = session;
    store = context.store();
    active =
        Layout.active(store)
            .orElseThrow(
                () -> context.refusal("has no active table to compare.", "Verify another store."));
    ledger = context.snapshot(session);
  }

  /** The checksums of the query that {@code sql} makes of the table's name. */
  Checksums checksums(UnaryOperator<String> sql) throws SQLException {
    Checksums sums = new Checksums();
    session.execute(ChecksumSql.SETTINGS);
    session.stream(sql.apply(active.sql()), sums::add);
    return sums;
  }

  VerifyReport of(Evidence evidence) throws SQLException {
    List<Step> waiting = new Fence(store, ledger).admit(evidence.pending());
    evidence.openings().forEach(this::checkNotPassed);
    Layout layout =
        waiting.isEmpty() && evidence.narrowed().isEmpty() ? active : copyWith(waiting, evidence);
    if (store.keepsFeedsApart()) {
      for (Delivery opening : evidence.openings()) {
        Selection replaces = opening.request().content().replaces().orElse(Selection.ALL);
        count(plan(layout, opening, Optional.of(replaces)), sumsSeveralRows(opening));
      }
    } else if (!evidence.openings().isEmpty()) {
      count(
          new Expectation(
                  session,
                  store,
                  layout,
                  (table, opening) -> plan(table, opening, Optional.empty()))
              .of(evidence.openings()),
          evidence.openings().stream().anyMatch(this::sumsSeveralRows));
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

  // Such a key outlives its rows, and its other fields are those of whichever changed last.
  private boolean sumsSeveralRows(Delivery opening) {
    return store.counts()
        && store.kind() != StoreKind.MART
        && !(store.keepsFeedsApart()
            && Mapping.coversKey(store, feed(opening), opening.request().content().shape()));
  }

  private void count(Plan plan, boolean onlySums) throws SQLException {
    Map<String, Long> counts = new HashMap<>();
    for (List<Optional<String>> row :
        new Activation(session, plan).differences(EXAMPLES, onlySums)) {
      String kind = row.get(0).orElseThrow();
      counts.put(kind, Long.valueOf(row.get(1).orElseThrow()));
      Map<String, Optional<String>> key = new LinkedHashMap<>();
      active.shape().key().forEach(column -> key.put(column, row.get(2 + key.size())));
      examples.add(new VerifyReport.Difference(kind, key));
    }
    counts.forEach((kind, count) -> totals.merge(kind, count, Long::sum));
  }

  private void checkNotPassed(Delivery opening) {
    if (ledger
        .state()
        .position(opening.feed())
        .filter(at -> at.number() > opening.request().number())
        .isPresent()) {
      throw ErrorCode.BUSY.because(
          "store \""
              + store.name()
              + "\" has moved on since "
              + feed(opening).name()
              + " was read.",
          "Verify it again.");
    }
  }

  /** The rows in doubt, as they will be once the waiting changes are applied. */
  private Layout copyWith(List<Step> waiting, Evidence evidence) throws SQLException {
    String inDoubt =
        evidence.narrowed().isEmpty()
            ? "true"
            : evidence.openings().stream()
                .map(this::feed)
                .map(feed -> rowsInDoubt(feed, evidence))
                .collect(joining(" OR ", "(", ")"));
    session.execute("SET LOCAL jit = off");
    Layout copy = active.temporaryCopy(session, "compared", inDoubt);
    for (List<Step> run : Step.runs(waiting)) {
      new Activation(session, plan(copy, run)).run();
    }
    session.execute("DELETE FROM %s WHERE NOT %s".formatted(copy.sql(), inDoubt));
    return copy;
  }

  private String rowsInDoubt(Feed feed, Evidence evidence) {
    String share = Predicates.of(feed.share().orElseThrow(), PostgresSql::name);
    Buckets buckets = evidence.narrowed().get(feed.generation());
    return buckets == null
        ? share
        : share + " AND " + context.checksumSql(feed).orElseThrow().storeRowsIn(buckets);
  }

  private Feed feed(Delivery delivery) {
    return store.feed(delivery.feed()).orElseThrow(context::changing);
  }

  private Plan plan(Layout layout, Delivery opening, Optional<Selection> replaces)
      throws SQLException {
    return plan(
        layout,
        List.of(new Step(ledger.head + 1, feed(opening), opening, Map.of(), replaces, Set.of())));
  }

  private Plan plan(Layout layout, List<Step> run) throws SQLException {
    Intake intake = new Intake(context, session, run, context::images);
    intake.ignoreFaults(session);
    return intake.plan(layout);
  }
}
