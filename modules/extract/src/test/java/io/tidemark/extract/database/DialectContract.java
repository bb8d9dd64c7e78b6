package io.tidemark.extract.database;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import io.tidemark.extract.Cancellation;
import io.tidemark.extract.delta.Probe;
import io.tidemark.model.definition.Login;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Literals;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Values;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import io.tidemark.model.selection.SelectionSql;
import io.tidemark.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What the delta methods need of every dialect. Each dialect's test inherits it. */
@Timeout(120)
abstract class DialectContract {
  TestDatabase database;
  SourceDatabase source;

  abstract TestDatabase newDatabase();

  /** The type of a local time with microseconds. */
  String timestampType() {
    return "timestamp(6)";
  }

  /** A query of one number that would run for minutes. */
  abstract String slowQuery();

  boolean seesTransactions() {
    return false;
  }

  @BeforeEach
  void createItems() {
    database = newDatabase();
    source = new SourceDatabase(Login.of(database.url()));
    database.execute(
        "CREATE TABLE items (id integer NOT NULL, team varchar(20), amount decimal(15,2), booked date, changed %s, PRIMARY KEY (id))"
            .formatted(timestampType()));
    database.execute(
        """
        INSERT INTO items VALUES (1, 'it''s', -1234.56, '2026-01-31', '2026-03-08 02:30:00.123456'),
          (2, '', 0.05, '0001-01-01', '2026-03-08 02:30:00.123457'), (3, NULL, NULL, NULL, NULL),
          (4, 'größe 😀', 9999999999999.99, '9999-12-31', '1969-12-31 23:59:59')
        """);
  }

  @AfterEach
  void close() {
    if (source != null) {
      source.close();
    }
  }

  <T> T with(Function<Session, T> work) {
    return source.withSession("read", new Cancellation(), work);
  }

  Relation describe(String table) {
    return with(session -> session.describe(new Origin.Table("c", table)));
  }

  List<String> rows(Origin.Relation origin, Selection selection) {
    return with(
        session -> {
          Relation relation = session.describe(origin);
          return session.inSnapshot(List.of(relation), () -> rows(session, relation, selection));
        });
  }

  List<String> rows(String table) {
    return rows(new Origin.Table("c", table), Selection.ALL);
  }

  /** Each row as its values with bars between them, in the order of the first column. */
  static List<String> rows(Session session, Relation relation, Selection selection) {
    Dialect dialect = session.dialect();
    List<Column> columns = relation.columns().stream().map(SourceColumn::column).toList();
    UnaryOperator<String> sql =
        name ->
            relation
                .column(name)
                .cast()
                .map(type -> "CAST(" + dialect.name(name) + " AS " + type + ")")
                .orElse(dialect.name(name));
    String query =
        "SELECT %s FROM %s s WHERE %s ORDER BY 1"
            .formatted(
                relation.names().stream().map(sql).collect(joining(", ")),
                relation.from(),
                SelectionSql.render(
                    selection.resolve(new Shape(columns, List.of(), List.of())),
                    (name, simple) ->
                        SelectionSql.test(
                            simple,
                            sql.apply(name),
                            text -> dialect.literal(relation.column(name).type(), text))));
    List<String> rows = new ArrayList<>();
    session.read(
        query,
        columns,
        row ->
            rows.add(
                IntStream.range(0, columns.size())
                    .mapToObj(i -> Values.read(columns.get(i).type().kind(), row, i))
                    .map(value -> value == null ? "NULL" : Literals.format(value))
                    .collect(joining("|"))));
    return rows;
  }

  static List<String> types(Relation relation) {
    return relation.columns().stream().map(c -> c.refusal().orElse(c.type().sql())).toList();
  }

  private List<String> idsWhere(String field, Condition condition) {
    return rows(new Origin.Table("c", "items"), new Selection(Map.of(field, condition))).stream()
        .map(row -> row.substring(0, 1))
        .toList();
  }

  @Test
  void tableIsDescribedWithItsKey() {
    Relation items = describe("items");
    String id = items.column("id").name();
    assertThat(items.names())
        .map(String::toLowerCase)
        .containsExactly("id", "team", "amount", "booked", "changed");
    assertThat(items.primaryKey()).containsExactly(id);
    assertThat(items.uniqueKeys()).containsExactly(Set.of(id));
    assertThat(items.columns())
        .map(c -> c.column().nullable())
        .containsExactly(false, true, true, true, true);
  }

  @Test
  void valuesArriveExactly() {
    assertThat(rows("items"))
        .containsExactly(
            "1|it's|-1234.56|2026-01-31|2026-03-08 02:30:00.123456",
            "2||0.05|0001-01-01|2026-03-08 02:30:00.123457",
            "3|NULL|NULL|NULL|NULL",
            "4|größe 😀|9999999999999.99|9999-12-31|1969-12-31 23:59:59");
  }

  @Test
  void conditionsRunInTheSourceAndTextStaysText() {
    assertThat(idsWhere("team", new Condition.Equal("it's"))).containsExactly("1");
    assertThat(idsWhere("team", new Condition.Equal("\\' OR 1 = 1 -- ?"))).isEmpty();
    assertThat(idsWhere("team", new Condition.Like("grö%😀"))).containsExactly("4");
    assertThat(idsWhere("team", new Condition.Like("it\\_s"))).isEmpty();
    assertThat(idsWhere("amount", new Condition.Not(new Condition.Equal("0.05"))))
        .containsExactly("1", "3", "4");
    assertThat(idsWhere("booked", new Condition.Equal("20260131"))).containsExactly("1");
    assertThat(
            idsWhere(
                "changed",
                new Condition.Range(Optional.of("2026-03-08 02:30:00.123457"), Optional.empty())))
        .containsExactly("2");
  }

  @Test
  void namesMayHoldQuotesSpacesAndReservedWords() {
    Dialect dialect = with(Session::dialect);
    String table = dialect.name("My \"Or`der?");
    database.execute(
        "CREATE TABLE %s (%s integer, %s integer)"
            .formatted(table, dialect.name("select"), dialect.name("a \"`b")));
    database.execute("INSERT INTO " + table + " VALUES (1, 2)");
    assertThat(describe(table).names()).containsExactly("select", "a \"`b");
    assertThat(rows(table)).containsExactly("1|2");
  }

  @Test
  void queryIsReadLikeATable() {
    String query =
        "SELECT i.id, o.id AS other, CAST(i.amount * 2 AS decimal(20,2)) AS twice FROM items i"
            + " LEFT JOIN items o ON o.id = i.id + 10 WHERE i.id = 1 -- why?";
    Origin.Query origin = new Origin.Query("c", query);
    assertThat(rows(origin, Selection.ALL)).containsExactly("1|NULL|-2469.12");
    Relation relation = with(session -> session.describe(origin));
    assertThat(relation.column("other").column().nullable()).isTrue();
    assertThat(relation.column("twice").type().kind()).isEqualTo(ColumnType.Kind.NUMERIC);
  }

  @Test
  void firstRowIsOneRow() {
    Column id = describe("items").column("id").column();
    Optional<Row> last =
        with(
            session ->
                session.value(
                    session.dialect().firstRow("SELECT id FROM items ORDER BY id DESC"), id));
    assertThat(last.orElseThrow().integer(0)).isEqualTo(4);
  }

  @Test
  void snapshotSeesOneStateOfAllItsTables() {
    database.execute("CREATE TABLE gone (id integer)");
    List<String> seen =
        with(
            session -> {
              Relation items = session.describe(new Origin.Table("c", "items"));
              Relation gone = session.describe(new Origin.Table("c", "gone"));
              return session.inSnapshot(
                  List.of(items, gone),
                  () -> {
                    rows(session, items, Selection.ALL);
                    database.execute("DELETE FROM items");
                    database.execute("INSERT INTO gone VALUES (1)");
                    assertThat(rows(session, gone, Selection.ALL)).isEmpty();
                    return rows(session, items, Selection.ALL);
                  });
            });
    assertThat(seen).hasSize(4);
    assertThat(rows("items")).isEmpty();
  }

  @Test
  void missingTableIsTheUsersMistake() {
    Problem problem =
        catchThrowableOfType(TidemarkException.class, () -> describe("itmes")).problem();
    assertThat(problem.code()).isEqualTo(ErrorCode.INVALID);
    assertThat(problem.cause()).containsIgnoringCase("itmes");
    assertThatThrownBy(() -> describe("items; DELETE FROM items"))
        .isInstanceOf(TidemarkException.class);
    assertThat(rows("items")).hasSize(4);
  }

  @Test
  void probeShowsAnOpenTransactionOrSaysThatItCannot() throws SQLException {
    Probe before = with(session -> session.probe(List.of()));
    assertThat(before.clock()).isCloseTo(Instant.now(), within(1, ChronoUnit.MINUTES));
    assertThat(before.blindness().isEmpty()).isEqualTo(seesTransactions());
    try (Connection unused = database.begin("INSERT INTO items (id) VALUES (5)")) {
      Instant written = Instant.now();
      Probe probe = with(session -> session.probe(List.of()));
      if (seesTransactions()) {
        assertThat(probe.oldest().orElseThrow().start())
            .isBetween(before.clock().minusSeconds(3), written);
      }
      assertThat(rows("items")).hasSize(4);
    }
  }

  @Test
  void cancellingEndsTheQueryAndLeavesTheSourceUsable() {
    Cancellation cancellation = new Cancellation();
    CompletableFuture.delayedExecutor(500, TimeUnit.MILLISECONDS).execute(cancellation::cancel);
    Column count = new Column("n", ColumnType.BIGINT, true);
    TidemarkException failure =
        catchThrowableOfType(
            TidemarkException.class,
            () ->
                source.withSession(
                    "read", cancellation, session -> session.value(slowQuery(), count)));
    assertThat(failure.problem().code()).isEqualTo(ErrorCode.CANCELLED);
    assertThat(rows("items")).hasSize(4);
  }
}
