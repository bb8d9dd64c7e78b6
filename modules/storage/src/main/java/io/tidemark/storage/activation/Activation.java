package io.tidemark.storage.activation;

import static java.util.stream.Collectors.joining;

import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.RowBuilder;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Carries out a {@link Plan}: the one statement that serves every kind of store. */
public final class Activation {
  private static final int FIRST_OLD_FIELD = 3;

  // Makes the updates drive the look-ups. Each page is then changed while it is still in memory,
  // and no look-up has to wade through newly inserted rows.
  private static final String UPDATES_FIRST = "(SELECT count(*) FROM updated) >= 0";

  private final Session session;
  private final Plan plan;
  private final Layout layout;

  public Activation(Session session, Plan plan) throws SQLException {
    this.session = session;
    this.plan = netted(session, plan);
    layout = plan.layout();
  }

  // In a statement of its own, since it needs a hash join and the look-ups must not get one.
  private static Plan netted(Session session, Plan plan) throws SQLException {
    NetSql net = new NetSql(plan);
    String unfit = "SELECT 1 FROM (%s) AS image WHERE op IN ('d', 'k') LIMIT 1";
    if (!plan.is(Plan.Trait.MANY)
        || !net.isCostly()
        || !session.texts(unfit.formatted(plan.images())).isEmpty()) {
      return plan;
    }
    session.steerPlanner(false, true);
    return plan.over("TABLE " + session.temporaryTableOf(net.totals()));
  }

  /** Changes the table, and logs nothing. */
  public void run() throws SQLException {
    steerPlanner();
    session.execute(writes() + " SELECT WHERE " + UPDATES_FIRST);
  }

  /** Changes the table, and gives each key's net change to the log. */
  public void run(ChangeLogWriter log) throws SQLException {
    steerPlanner();
    int width = layout.shape().columns().size();
    int firstNew = FIRST_OLD_FIELD + width;
    RowBuilder image = new RowBuilder();
    Layout logged = new Layout(layout.schema(), layout.table(), log.shape());
    session.stream(
        "%s SELECT step, had, has, %s, %s FROM pair WHERE %s %s"
            .formatted(
                writes(),
                each(c -> logged.reversed(logged.cast("old_" + layout.alias(c), c), c)),
                each(c -> logged.cast(layout.alias(c), c)),
                UPDATES_FIRST,
                plan.is(Plan.Trait.MERGED) ? "ORDER BY step" : ""),
        pair -> {
          if (!pair.isNull(0)) {
            log.moveTo(pair.integer(0));
          }
          boolean had = pair.integer(1) != 0;
          boolean has = pair.integer(2) != 0;
          if (had) {
            log.add(
                has ? RecordMode.BEFORE : RecordMode.REVERSE,
                image.addFields(pair, FIRST_OLD_FIELD, firstNew).build());
          }
          if (has) {
            log.add(
                had ? RecordMode.AFTER : RecordMode.NEW,
                image.addFields(pair, firstNew, firstNew + width).build());
          }
        });
  }

  /**
   * Changes nothing. For each of the first keys that would change, gives the kind of difference,
   * how many of that kind there are, and the key. With {@code onlySums} the other columns of a row
   * do not count, nor does a row whose sums are zero.
   */
  public List<List<Optional<String>>> differences(int examplesOfEachKind, boolean onlySums)
      throws SQLException {
    steerPlanner();
    List<String> key = layout.shape().key().stream().map(layout::alias).toList();
    String sumsDiffer =
        plan.summed().stream()
            .map(layout::alias)
            .map("coalesce(old_%1$s, 0) <> coalesce(%1$s, 0)"::formatted)
            .collect(joining(" OR "));
    return session.rows(
        """
        %s, found AS (
          SELECT CASE WHEN NOT had THEN 'missing' WHEN has THEN 'different' ELSE 'extra' END AS kind %s
          FROM pair WHERE %s)
        SELECT kind, total %s
        FROM (SELECT *, count(*) OVER (PARTITION BY kind) AS total,
                     row_number() OVER (PARTITION BY kind ORDER BY kind %s) AS place
              FROM found) AS ranked
        WHERE place <= %d ORDER BY place, kind"""
            .formatted(
                new PairSql(plan).with(),
                appended(key, "CASE WHEN had THEN old_%1$s ELSE %1$s END AS %1$s"),
                onlySums ? sumsDiffer : "true",
                appended(key, "CAST(%s AS text)"),
                appended(key, "%s"),
                examplesOfEachKind));
  }

  private String writes() {
    return """
        %1$s,
        deleted AS (DELETE FROM %2$s AS t USING outcome AS p WHERE t.ctid = p.tid AND NOT p.has),
        updated AS (UPDATE %2$s AS t SET %3$s FROM outcome AS p WHERE t.ctid = p.tid AND p.has RETURNING 1),
        inserted AS (INSERT INTO %2$s (%4$s) SELECT %5$s FROM outcome WHERE tid IS NULL AND has)"""
        .formatted(
            new PairSql(plan).with(),
            layout.sql(),
            each(c -> PostgresSql.name(c) + " = p." + layout.alias(c)),
            each(PostgresSql::name),
            each(layout::alias));
  }

  private void steerPlanner() throws SQLException {
    session.steerPlanner(!plan.scans(), plan.scans() || plan.is(Plan.Trait.MERGED));
  }

  private String each(UnaryOperator<String> sql) {
    return layout.shape().names().stream().map(sql).collect(joining(", "));
  }

  private static String appended(List<String> aliases, String template) {
    return aliases.stream().map(alias -> ", " + template.formatted(alias)).collect(joining());
  }
}
