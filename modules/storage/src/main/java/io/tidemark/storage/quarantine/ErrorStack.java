package io.tidemark.storage.quarantine;

import static java.util.stream.Collectors.joining;

import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.json.Json;
import io.tidemark.model.report.QuarantinedRow;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.Shape;
import io.tidemark.model.selection.Selection;
import io.tidemark.storage.activation.Mapping;
import io.tidemark.storage.activation.Predicates;
import io.tidemark.storage.activation.Session;
import io.tidemark.storage.activation.Stage;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * A store's bad rows, and the later rows of their keys. Fields are kept as text, so they can be
 * listed and corrected whatever their type.
 */
public final class ErrorStack {
  private static final String READY =
      """
      NOT q.bad AND NOT EXISTS (
        SELECT FROM tidemark.quarantine AS e WHERE e.store = q.store AND e.key = q.key AND e.bad AND e.id < q.id)""";

  /** Consecutive rows that are ready to be replayed, and have one feed and shape. */
  public record Run(Feed feed, Shape shape, long firstId, long lastId) {}

  private final Session session;
  private final Store store;
  private final String own;

  public ErrorStack(Session session, Store store) {
    this.session = session;
    this.store = store;
    own = "q.store = " + literal(store.generation());
  }

  /**
   * Moves the staged images that must wait onto the stack, and leaves a mark of each one's key.
   *
   * @param requests the feed's request for each step of the stage, from {@code firstStep} on
   * @return how many they are
   */
  public long hold(
      Feed feed, Stage stage, long firstStep, List<Long> requests, Optional<Selection> replaces)
      throws SQLException {
    List<String> names = stage.shape().names();
    // A row that was to replace its key's sums must do so when it is replayed.
    boolean restarts = !store.summed().isEmpty() && new Mapping(store, feed, stage).coversFeedKey();
    // The stage has no statistics, and a nested loop over it would take quadratic time.
    session.execute("SET LOCAL enable_nestloop = off; SET LOCAL enable_hashjoin = on");
    return session.execute(
        """
        WITH keyed AS (SELECT seq, fault, %1$s AS key FROM %2$s WHERE mode <> 'K'),
        blocked AS (
          SELECT key, min(seq) AS since
          FROM (SELECT key, seq FROM keyed WHERE fault IS NOT NULL
                UNION ALL SELECT key, 0 FROM tidemark.quarantine AS q WHERE %3$s) AS waiting
          GROUP BY key),
        held AS (SELECT seq, key FROM keyed LEFT JOIN blocked USING (key) WHERE fault IS NOT NULL OR since < seq),
        stacked AS (
          INSERT INTO tidemark.quarantine (store, step, feed, request, mode, shape, fields, fault, bad, restarts, key)
          SELECT %4$s, step, %5$s, (ARRAY%6$s)[step - %7$d + 1], mode, %8$s,
                 jsonb_object(%9$s, ARRAY[%10$s]), CAST(fault AS json), fault IS NOT NULL, %11$s, key
          FROM %2$s JOIN held USING (seq) ORDER BY seq)
        UPDATE %2$s SET mode = 'K' WHERE seq IN (SELECT seq FROM held)"""
            .formatted(
                new WaitingKey(store, feed, stage).sql(),
                stage.table(),
                own,
                literal(store.generation()),
                literal(feed.generation()),
                requests,
                firstStep,
                PostgresSql.literal(Json.write(stage.shape())),
                WaitingKey.textArray(names),
                names.stream()
                    .map(f -> "CAST(" + stage.column(f) + " AS text)")
                    .collect(joining(", ")),
                replaces
                    .filter(rows -> restarts)
                    .map(rows -> Predicates.of(rows, stage::column))
                    .orElse("false")));
  }

  /**
   * Removes the rows in a selection that their feed has now delivered anew. One whose selected
   * field is bad lies in none, and goes when its key comes again. Gives their number.
   */
  public long supersede(Feed feed, Selection replaced, Stage stage) throws SQLException {
    String unplaced =
        replaced.fields().stream()
            .map(PostgresSql::literal)
            .map("fault -> 'texts' -> %s IS NOT NULL OR "::formatted)
            .collect(joining("", "(", "false)"));
    return delete(
        "feed = %s AND (%s OR bad AND %s AND key IN (SELECT %s FROM %s WHERE mode <> 'K'))"
            .formatted(
                literal(feed.generation()),
                Predicates.of(replaced, field -> typed(stage.shape().column(field))),
                unplaced,
                new WaitingKey(store, feed, stage).sql(),
                stage.table()));
  }

  /** Removes the rows that came with the store's requests after {@code step}. */
  public long forgetAfter(long step) throws SQLException {
    return delete("step > " + step);
  }

  public long discard(List<Long> ids) throws SQLException {
    long discarded = delete(ids.isEmpty() ? "true" : "id = ANY (ARRAY" + ids + ")");
    if (!ids.isEmpty() && discarded < Set.copyOf(ids).size()) {
      throw notFound(ids.size() == 1 ? "row " + ids.get(0) : "such rows as " + ids);
    }
    return discarded;
  }

  public List<QuarantinedRow> list(long afterId, int limit) {
    return HeldRow.after(session.handle(), store, afterId, limit).stream()
        .map(HeldRow::report)
        .toList();
  }

  public QuarantinedRow correct(long id, Map<String, Optional<String>> fields) throws SQLException {
    HeldRow row =
        HeldRow.after(session.handle(), store, id - 1, 1).stream()
            .filter(found -> found.id() == id)
            .findAny()
            .orElseThrow(() -> notFound("row " + id));
    return new Correction(session, store, row).apply(fields).report();
  }

  public List<Run> readyRuns() throws SQLException {
    List<Run> runs = new ArrayList<>();
    for (List<Optional<String>> row :
        session.rows(
            """
            SELECT feed, shape, min(id), max(id)
            FROM (SELECT id, feed, shape, row_number() OVER (ORDER BY id)
                           - row_number() OVER (PARTITION BY feed, shape ORDER BY id) AS run
                  FROM tidemark.quarantine AS q WHERE %s AND %s) AS ready
            GROUP BY feed, shape, run ORDER BY min(id)"""
                .formatted(own, READY))) {
      List<String> run = row.stream().map(Optional::orElseThrow).toList();
      Shape shape = Json.read(run.get(1), Shape.class);
      store
          .feed(UUID.fromString(run.get(0)))
          .map(feed -> new Run(feed, shape, Long.parseLong(run.get(2)), Long.parseLong(run.get(3))))
          .ifPresent(runs::add);
    }
    return runs;
  }

  /** Moves a run into an empty stage of its shape. Gives the number of its rows. */
  public long release(Run run, Stage stage, long step) throws SQLException {
    String rows = "id BETWEEN %d AND %d AND %s".formatted(run.firstId(), run.lastId(), READY);
    session.execute(
        """
        INSERT INTO %s
        SELECT %d, 2 * id + half, CASE half WHEN 0 THEN CAST('D' AS "char") ELSE mode END, NULL, %s
        FROM tidemark.quarantine AS q, generate_series(0, 1) AS half
        WHERE %s AND %s AND (half = 1 OR restarts)"""
            .formatted(
                stage.table(),
                step,
                run.shape().columns().stream().map(ErrorStack::typed).collect(joining(", ")),
                own,
                rows));
    return delete(rows);
  }

  private long delete(String condition) throws SQLException {
    return session.execute(
        "DELETE FROM tidemark.quarantine AS q WHERE %s AND %s".formatted(own, condition));
  }

  private TidemarkException notFound(String what) {
    return ErrorCode.NOT_FOUND.because(
        "the error stack of store \"" + store.name() + "\" has no " + what + ".",
        "List it with: tidemark errors " + store.name());
  }

  private static String typed(Column column) {
    return "CAST(fields ->> %s AS %s)"
        .formatted(PostgresSql.literal(column.name()), column.type().sql());
  }

  private static String literal(UUID id) {
    return "CAST('" + id + "' AS uuid)";
  }
}
