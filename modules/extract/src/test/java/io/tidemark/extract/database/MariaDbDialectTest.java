package io.tidemark.extract.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.extract.delta.Probe;
import io.tidemark.model.definition.Login;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Row;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestMariaDb;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MariaDbDialectTest extends LoadContract {
  @Override
  TestDatabase newDatabase() {
    return TestMariaDb.shared().newDatabase();
  }

  @Override
  String timestampType() {
    return "datetime(6)";
  }

  @Override
  String slowQuery() {
    return "SELECT id FROM items WHERE sleep(600) = 0";
  }

  @Override
  boolean seesTransactions() {
    return true;
  }

  @Test
  void numbersKeepTheirWholeRange() {
    database.execute(
        """
        CREATE TABLE n (a tinyint(1), b smallint unsigned, c int unsigned, d bigint, e bigint unsigned,
          f decimal(65,30), g decimal(5,2) unsigned zerofill, h float, i double, j bit(1), k bit(64), l year);
        INSERT INTO n VALUES (2, 65535, 4294967295, -9223372036854775808, 18446744073709551615,
          1e-30, 1.5, 16777215, 0.1e0 + 0.2e0, 1, ~0, 2026)
        """);
    assertThat(types(describe("n")))
        .containsExactly(
            "smallint",
            "integer",
            "bigint",
            "bigint",
            "numeric(20,0)",
            "numeric(65,30)",
            "numeric(5,2)",
            "real",
            "double precision",
            "boolean",
            "numeric(20,0)",
            "smallint");
    assertThat(rows("n"))
        .containsExactly(
            "2|65535|4294967295|-9223372036854775808|18446744073709551615|0.%s1|1.50|1.6777215E7|0.30000000000000004|true|18446744073709551615|2026"
                .formatted("0".repeat(29)));
  }

  @Test
  void otherTypesArriveExactlyOrAreRefused() {
    database.execute(
        """
        CREATE TABLE o (a enum('ok', 'no'), b set('x', 'y'), c char(4) CHARACTER SET latin1, d json,
          e varbinary(4), f time(1), g longtext, h blob);
        INSERT INTO o VALUES ('no', 'x,y', 'ä', '1', X'00ff', '-838:59:58.5', repeat('a', 70000), '');
        CREATE TABLE p (place point)
        """);
    assertThat(types(describe("o")))
        .containsExactly(
            "text", "text", "character varying(4)", "json", "bytea", "interval", "text", "bytea");
    assertThat(rows("o"))
        .containsExactly(
            "no|x,y|ä|\\x31|\\x00ff|\\x%016x%016x|%s|\\x"
                .formatted(-3_020_398_500_000L, 0, "a".repeat(70_000)));
    assertThat(describe("p").column("place").refusal()).isPresent();
  }

  @Test
  void timestampsInTheRepeatedHourStayApartAndTheServersZoneIsFound() {
    database.execute(
        """
        SET time_zone = '+00:00'; CREATE TABLE t (at timestamp(3) NULL);
        INSERT INTO t VALUES ('2026-11-01 05:30:00.5'), ('2026-11-01 06:30:00.5')
        """);
    Condition later =
        new Condition.Range(Optional.of("2026-11-01 01:00:00-05:00"), Optional.empty());
    assertThat(rows(new Origin.Table("c", "t"), new Selection(Map.of("at", later))))
        .containsExactly("2026-11-01 06:30:00.5+00:00");
    Probe probe = with(session -> session.probe(List.of()));
    assertThat(probe.zone().getRules().nextTransition(probe.clock()))
        .isEqualTo(TestMariaDb.ZONE.getRules().nextTransition(probe.clock()));
  }

  @Test
  void zeroDatesAreNullAndCountedAndANulByteMakesABadRow() {
    database.execute(
        """
        SET sql_mode = ''; CREATE TABLE z (id int, d date NOT NULL, note text);
        INSERT INTO z VALUES (1, '0000-00-00', 'a'), (2, '2026-02-00', concat('a', char(0)))
        """);
    assertThat(describe("z").column("d").column().nullable()).isTrue();
    assertThatThrownBy(() -> rows("z")).hasMessageContainingAll("id 2", "\"note\"", "NUL byte");
    Flaws flaws =
        with(
            session -> {
              session.flaws().tolerateBadRows();
              assertThat(rows(session, session.describe(new Origin.Table("c", "z")), Selection.ALL))
                  .containsExactly("1|NULL|a", "2|NULL|NULL");
              return session.flaws();
            });
    assertThat(flaws.notes()).containsExactly("2 zero dates in \"d\" were read as NULL.");
    assertThat(flaws.fault().orElseThrow().texts()).isEqualTo(Map.of("note", "a\\0"));
  }

  @Test
  void collationAndEngineAreKnown() {
    database.execute("CREATE TABLE k (a varchar(9) PRIMARY KEY, b varbinary(9)) ENGINE MyISAM");
    Relation table = describe("k");
    assertThat(table.columns()).map(SourceColumn::foldsCase).containsExactly(true, false);
    assertThat(table.columns()).map(SourceColumn::indexed).containsExactly(true, false);
    assertThat(table.blindness().orElseThrow()).contains("MyISAM");
  }

  @Test
  void transactionIsSeenRightAfterAnotherReaderHadTheListCached() throws SQLException {
    with(session -> session.probe(List.of()));
    try (Connection writer = database.begin("SELECT 1")) {
      database.rows("SELECT sleep(0.15)");
      database.rows("SELECT trx_id FROM information_schema.innodb_trx");
      Queries.execute(writer, "INSERT INTO items (id) VALUES (5)");
      assertThat(with(session -> session.probe(List.of())).oldest()).isPresent();
    }
  }

  @Test
  void userWithSelectAloneReadsByAMysqlUrlAndIsToldWhatItCannotSee() {
    database.execute("CREATE USER reader@'127.0.0.1'; GRANT SELECT ON items TO reader@'127.0.0.1'");
    source.close();
    source =
        new SourceDatabase(
            Login.of(database.url().replace("mariadb:", "mysql:").replace("root", "reader")));
    assertThat(rows("items")).hasSize(4);
    assertThat(with(session -> session.probe(List.of())).blindness().orElseThrow())
        .contains("PROCESS");
  }

  @Test
  void resultLargerThanTheHeapStreamsAndCanBeLeftEarly() {
    String query = "SELECT repeat('a', 2000000) FROM items a, items b, items c, items d";
    List<Column> columns = List.of(new Column("a", ColumnType.TEXT, true));
    AtomicLong bytes = new AtomicLong();
    Function<Consumer<Row>, Long> read =
        rows ->
            with(
                session -> {
                  session.read(query, columns, rows);
                  return bytes.get();
                });
    assertThat(read.apply(row -> bytes.addAndGet(row.length(0)))).isEqualTo(512_000_000);
    assertThatThrownBy(
            () ->
                read.apply(
                    row -> {
                      throw new IllegalStateException("enough");
                    }))
        .hasMessage("enough");
    assertThat(rows("items")).hasSize(4);
  }

  @Test
  void commitLaterThanTheSafetyTimeArrivesOnce() throws Exception {
    loads.apply("images: [new], delta: {field: changed, safety: 1s}");
    loads.load();
    try (Connection late = database.begin("INSERT INTO items VALUES (5, 'a', 100, NULL, now(6))")) {
      database.rows("SELECT sleep(3)");
      database.execute("INSERT INTO items VALUES (6, 'a', 1, NULL, now(6))");
      assertThat(loads.load()).isEqualTo(1);
      assertThat(loads.last.observation().heldBy()).isPresent();
      late.commit();
    }
    assertThat(List.of(loads.load(), loads.load())).containsExactly(1L, 0L);
    assertThat(loads.last.observation().floorTime().orElseThrow())
        .isBetween(Instant.now().minusSeconds(60), Instant.now());
  }

  @ParameterizedTest
  @CsvSource({"'', abc, ABC", "COLLATE utf8mb4_bin, 'c ', c"})
  void keyThatChangesItsSpellingStaysOneRow(String collation, String was, String now) {
    database.execute(
        """
        CREATE TABLE k (code varchar(9) %s PRIMARY KEY, at timestamp(6) DEFAULT now(6) ON UPDATE now(6));
        INSERT INTO k (code) VALUES ('%s')
        """
            .formatted(collation, was));
    loads.define("table: k, delta: {field: at}");
    loads.load();
    database.execute("UPDATE k SET code = '" + now + "'");
    loads.load();
    assertThat(loads.mirror.rows("code")).containsExactly(now);
  }

  @Test
  void badRowGoesOnToStoresThatQuarantineAndZeroDatesAreReported() {
    database.execute("SET sql_mode = ''; UPDATE items SET team = char(0), booked = 0 WHERE id = 2");
    loads.apply("delta: {field: changed}");
    assertThatThrownBy(loads::load).hasMessageContaining("NUL byte");
    loads.quarantines = true;
    assertThat(loads.load()).isEqualTo(4);
    assertThat(loads.last.content().faults()).isEqualTo(1);
    assertThat(loads.last.observation().notes()).anyMatch(note -> note.contains("1 zero dates"));
  }

  @Override
  String longTextType() {
    return "longtext";
  }

  @Override
  String joined(String column) {
    return column + " AS twin, " + column;
  }

  @Test
  void replacedSelectionMustNameEachSpellingThatItsCollationTakesIn() {
    database.execute(
        """
        CREATE TABLE k (id int PRIMARY KEY, code varchar(9) CHARACTER SET latin1);
        INSERT INTO k VALUES (1, 'é'), (2, 'É'), (3, 'é '), (4, 'yé')
        """);
    loads.define("table: k, delta: {replace: {code: [é, É]}}");
    assertThatThrownBy(loads::load).hasMessageContaining("takes \"é \" to meet");
    loads.define("table: k, delta: {replace: {code: [é, É, 'é ', {like: y_}]}}");
    loads.load();
    assertThat(loads.load()).isEqualTo(4);
  }

  @Test
  void loadsThatWaitTogetherShareAProbe() throws Exception {
    List<Relation> items = List.of(describe("items"));
    Callable<Instant> probe = () -> with(session -> session.probe(items)).clock();
    ExecutorService threads = Executors.newFixedThreadPool(4);
    Set<Instant> clocks = new HashSet<>();
    for (Future<Instant> clock : threads.invokeAll(Collections.nCopies(24, probe))) {
      clocks.add(clock.get());
    }
    threads.shutdown();
    assertThat(clocks).hasSizeLessThan(18);
    assertThat(probe.call()).isAfter(Collections.max(clocks));
  }
}
