package io.tidemark.bench.rig;

import io.tidemark.testing.TestDatabase;
import org.jspecify.annotations.Nullable;

/** A source table of cost line items: documents of four lines, 500 cost centers, 12 periods. */
public final class CostItems {
  public static final String KEY = "area, document_no, line_no";
  public static final String COLUMNS =
      """
      area varchar(4) NOT NULL, document_no bigint NOT NULL, line_no integer NOT NULL,
      period integer NOT NULL, cost_center varchar(10) NOT NULL, cost_element varchar(10) NOT NULL,
      posting_date date NOT NULL, amount numeric(15,2) NOT NULL, quantity numeric(15,3),
      currency varchar(3) NOT NULL, item_text varchar(50), changed_at timestamptz NOT NULL""";

  private static final String FILL =
      """
      INSERT INTO %s
      SELECT 1000 * (1 + document %% 3), 100000000 + document, 1 + n %% 4, 202601 + document %% 12,
        to_char((hashint8extended(n, 1) & 2147483647) %% 500, '"CC"FM00000'),
        400000 + (hashint8extended(n, 2) & 2147483647) %% 40,
        make_date(2026, 1 + document %% 12, 1 + document %% 28),
        hashint8extended(n, 3) %% 10000000 * 0.01,
        CASE WHEN n %% 5 <> 0 THEN (hashint8extended(n, 4) & 2147483647) %% 1000000 * 0.001 END,
        substr('EURUSDCHF', 1 + document %% 3 * 3, 3),
        CASE WHEN n %% 10 <> 0 THEN 'Invoice ' || substr(md5(n::text), 1, 24) END,
        to_timestamp(1767225600 + n * 0.731017::float8)
      FROM (SELECT n, n / 4 AS document FROM generate_series(0, %d) n) line""";

  private static final String BULK_CHANGE =
      """
      UPDATE %1$s SET amount = amount + 1.25, changed_at = %3$s
      WHERE (hashint8extended(document_no * 4 + line_no, %2$d) & 2147483647) %% 1000 < 75;
      INSERT INTO %1$s
      SELECT area, document_no + %2$d * 1e9::bigint, line_no, period, cost_center, cost_element,
        posting_date, amount, quantity, currency, item_text, %3$s
      FROM %1$s WHERE document_no %% 40 = 0 AND document_no < 1e9::bigint""";

  private static final String SMALL_CHANGE =
      """
      UPDATE %s SET amount = amount + 1, changed_at = clock_timestamp()
      FROM (SELECT (n * %d + %d) %% %d AS document FROM generate_series(0, 99) n) chosen
      WHERE (area, document_no, line_no) = ((1000 * (1 + document %% 3))::text, 100000000 + document, 1)""";

  private static final String CSV_SOURCE =
      """
      %s: {%s, key: [area, document_no, line_no], figures: [amount, quantity],
      fields: {area: text, document_no: integer, line_no: integer, period: integer, cost_center: text,
      cost_element: text, posting_date: date, amount: 'decimal(15,2)', quantity: 'decimal(15,3)',
      currency: text, item_text: text, changed_at: timestamptz}}""";
  private static final String TOTALS =
      "SELECT cost_center, period, sum(amount) AS amount FROM %s GROUP BY 1, 2";

  private final TestDatabase database;
  private final String table;
  private final int rows;
  private int changes;
  private @Nullable Checksum checksum;

  CostItems(TestDatabase database, String table, int rows) {
    this.database = database;
    this.table = table;
    this.rows = rows;
    database.execute("CREATE TABLE " + table + " (" + COLUMNS + ")");
    database.execute(FILL.formatted(table, rows - 1));
    database.execute(
        "ALTER TABLE %1$s ADD PRIMARY KEY (%2$s); CREATE INDEX ON %1$s (changed_at)"
            .formatted(table, KEY));
    database.execute("VACUUM ANALYZE " + table);
  }

  /** The definition of a source that reads this table. */
  public String source(String name) {
    return "%s: {connection: erp, table: %s, figures: [amount, quantity], delta: {field: changed_at}}"
        .formatted(name, table);
  }

  /** The definition of a source that reads such a table's CSV, from files or pushes. */
  public static String csvSource(String name, String origin) {
    return CSV_SOURCE.formatted(name, origin);
  }

  /** The definitions of a standard store and of a mart behind it. */
  public static String storeAndMart(String name) {
    return Tidemark.store(name)
        + ", %1$s_totals: {kind: mart, key: [cost_center, period], from: {store: %1$s}}"
            .formatted(name);
  }

  /** Updates 7.5% of the rows, scattered, and adds 2.5%. {@code stamp} is an SQL expression. */
  public void changeATenth(String stamp) {
    change(BULK_CHANGE.formatted(table, ++changes, stamp));
    database.execute("VACUUM ANALYZE " + table);
  }

  public void changeAHundred() {
    int documents = rows / 4;
    change(SMALL_CHANGE.formatted(table, documents / 100, ++changes, documents));
  }

  /** Throws unless the copy has exactly this table's rows. */
  public void check(TestDatabase target, String copy) {
    if (checksum == null) {
      checksum = Checksum.of(database, "TABLE " + table);
    }
    checksum.check(target, "TABLE " + copy);
  }

  /** Checks both stores of {@link #storeAndMart}. */
  public void checkWithMart(TestDatabase target, String name) {
    check(target, "ods." + name);
    Checksum.of(database, TOTALS.formatted(table))
        .check(target, "SELECT cost_center, period, amount FROM ods." + name + "_totals");
  }

  private void change(String sql) {
    checksum = null;
    database.execute(sql);
  }
}
