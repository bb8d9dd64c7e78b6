package io.tidemark.bench.wide;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A table's shape and a way to load it. In each text, {@code @} stands for the name of the case's
 * table, source and store, and {@code #} for the number of rows.
 *
 * @param weight how many ordinary rows one of its rows stands for
 * @param columns a select list over the row number {@code n}, with {@code amount} among its columns
 * @param prepare statements that follow the table's creation
 * @param source the source's keys, besides its connection, table and figures
 * @param store the store's keys, besides its feed
 * @param change statements that change about a tenth of the rows
 * @param compared a query, with {@code %s} for the table, that source and store must answer alike
 */
record TableCase(
    String title,
    int weight,
    String columns,
    String prepare,
    String source,
    String store,
    String change,
    String compared) {
  private static final String REST =
      "'team ' || n % 500 AS team, n % 1000 * 0.25 AS amount, timestamptz '2026-01-01Z' + n * interval '1s' AS changed_at";
  private static final String KEYED =
      "ALTER TABLE @ ADD PRIMARY KEY (id); CREATE INDEX ON @ (changed_at)";
  private static final String BY_STAMP = "delta: {field: changed_at}";
  private static final String TENTH = " WHERE hashtext(id::text) % 10 = 0";
  private static final String UPDATE =
      "UPDATE @ SET amount = amount + 1, changed_at = now()" + TENTH;
  private static final String APPEND =
      "INSERT INTO @ SELECT id + #, team, amount, now() FROM @" + TENTH;
  private static final String ALL = "TABLE %s";
  private static final String PLAIN = "n AS id, " + REST;

  static List<TableCase> deltas() {
    String manyColumns =
        IntStream.rangeClosed(1, 146)
            .mapToObj(
                column ->
                    (column % 2 == 0 ? "n + " : "'text ' || n % ") + column + " AS c" + column)
            .collect(joining(", "));
    String megabyte =
        "(SELECT string_agg(md5(n || '.' || part), '') FROM generate_series(1, 32768) part) AS body";
    String byTeam = "SELECT team, sum(amount) FROM %s GROUP BY 1";
    return List.of(
        shape("timestamp field", 1, PLAIN),
        shape("150 columns", 20, PLAIN + ", " + manyColumns),
        shape("uuid key", 1, "md5(n::text)::uuid AS id, " + REST),
        shape("text key", 1, "'document ' || md5(n::text) AS id, " + REST),
        shape("1 MB values", 2000, PLAIN + ", " + megabyte),
        new TableCase(
            "nullable key",
            1,
            PLAIN + ", nullif(n % 3, 0) AS part",
            "CREATE INDEX ON @ (changed_at)",
            "key: [id, part], " + BY_STAMP,
            "",
            UPDATE,
            ALL),
        new TableCase(
            "date field",
            1,
            PLAIN + ", date '2020-01-01' + n / 1000 AS day",
            KEYED + "; CREATE INDEX ON @ (day)",
            "delta: {field: day}",
            "",
            "UPDATE @ SET amount = amount + 1, day = current_date" + TENTH,
            ALL),
        new TableCase(
            "one stamp for all rows",
            1,
            PLAIN,
            "UPDATE @ SET changed_at = '2026-01-01Z'; " + KEYED,
            BY_STAMP,
            "",
            UPDATE,
            ALL),
        method("numeric pointer", "", "delta: {field: id}", APPEND),
        method(
            "deletes by comparison", "", BY_STAMP + ", deletes: compare", "DELETE FROM @" + TENTH),
        method(
            "table of deleted keys",
            "CREATE TABLE @_gone (id int, gone_at timestamptz DEFAULT now())",
            BY_STAMP + ", deletes: {table: @_gone, field: gone_at}",
            "WITH gone AS (DELETE FROM @" + TENTH + " RETURNING id) INSERT INTO @_gone TABLE gone"),
        new TableCase(
            "delete flag",
            1,
            PLAIN + ", false AS gone",
            KEYED,
            BY_STAMP + ", deletes: {flag: gone}",
            "",
            "UPDATE @ SET gone = true, changed_at = now()" + TENTH,
            "SELECT id, amount FROM %s WHERE NOT gone"),
        method(
            "change pointers",
            "CREATE TABLE @_changes (seq bigserial PRIMARY KEY, id int)",
            "delta: {change_table: @_changes, field: seq}",
            UPDATE + "; INSERT INTO @_changes (id) SELECT id FROM @" + TENTH),
        outbox("outbox", "id"),
        outbox("outbox with one hot key", "part"),
        new TableCase(
            "sum store", 1, PLAIN, KEYED, "images: [new], " + BY_STAMP, "rule: sum,", APPEND, ALL),
        new TableCase("staging store", 1, PLAIN, KEYED, BY_STAMP, "kind: staging,", UPDATE, ALL),
        new TableCase(
            "mart fed directly",
            1,
            PLAIN,
            KEYED,
            "images: [new], " + BY_STAMP,
            "kind: mart, key: [team],",
            APPEND,
            byTeam));
  }

  /** Those whose every load delivers rows that have not changed. */
  static List<TableCase> replacing() {
    return List.of(
        method("full load", "", "key: [id]", UPDATE),
        method(
            "replaced selection",
            "",
            "delta: {replace: {team: {like: 'team 1%'}}}",
            "UPDATE @ SET amount = amount + 1 WHERE team LIKE 'team 1%'"));
  }

  private static TableCase shape(String title, int weight, String columns) {
    return new TableCase(title, weight, columns, KEYED, BY_STAMP, "", UPDATE, ALL);
  }

  private static TableCase method(String title, String prepare, String source, String change) {
    return new TableCase(title, 1, PLAIN, KEYED + "; " + prepare, source, "", change, ALL);
  }

  private static TableCase outbox(String title, String key) {
    return new TableCase(
        title,
        1,
        PLAIN + ", 1 AS part, 'A'::text AS mode",
        KEYED,
        "key: [" + key + "], images: [additive], mode_field: mode, delta: {field: id}",
        "rule: sum,",
        "INSERT INTO @ SELECT id + #, team, amount, now(), part, mode FROM @" + TENTH,
        "SELECT " + key + ", sum(amount) FROM %s GROUP BY 1");
  }
}
