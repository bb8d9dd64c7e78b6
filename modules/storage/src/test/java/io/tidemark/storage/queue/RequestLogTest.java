package io.tidemark.storage.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tidemark.model.definition.Login;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Request;
import io.tidemark.model.row.Shape;
import io.tidemark.storage.database.Database;
import io.tidemark.storage.database.Databases;
import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestLogTest {
  private static final Shape SHAPE = new Shape(List.of(), List.of(), List.of());

  private final TestDatabase db = TestPostgres.shared().newDatabase();
  private final UUID feed = UUID.randomUUID();

  @Test
  void requestsThatAreThereAlreadyAreNotAddedAgain() {
    try (Databases databases = new Databases(Login.of(db.url()))) {
      List<Request> first = requests(1, 3);
      assertThat(append(databases.own(), first)).isTrue();
      assertThat(append(databases.own(), requests(1, 3))).isFalse();
      assertThat(new RequestLog(databases.own(), feed).after(0, 10)).isEqualTo(first);
    }
  }

  @Test
  void backlogAddsUpWhatIsRetainedAfterARequest() {
    try (Databases databases = new Databases(Login.of(db.url()))) {
      RequestLog log = new RequestLog(databases.own(), feed);
      append(databases.own(), requests(1, 3));
      append(databases.own(), requests(4, 5));
      assertThat(figures(log.backlog(0))).containsExactly(5L, 5L, 15L, 150L);
      assertThat(figures(log.backlog(2))).containsExactly(5L, 3L, 12L, 120L);
      assertThat(log.backlog(5)).isEqualTo(Backlog.NONE);
      log.trim(3, Duration.ZERO);
      assertThat(figures(log.backlog(0))).containsExactly(5L, 2L, 9L, 90L);
    }
  }

  @Test
  void logWithoutRunningTotalsGetsThemWhenItIsOpened() {
    try (Databases databases = new Databases(Login.of(db.url()))) {
      append(databases.own(), requests(1, 3));
    }
    db.execute(
        """
        ALTER TABLE tidemark.request DROP rows_before, DROP bytes_before;
        DELETE FROM tidemark.store_migration WHERE version = '3'""");
    try (Databases databases = new Databases(Login.of(db.url()))) {
      append(databases.own(), requests(4, 4));
      assertThat(figures(new RequestLog(databases.own(), feed).backlog(1)))
          .containsExactly(4L, 3L, 9L, 90L);
    }
  }

  private static List<Long> figures(Backlog backlog) {
    return List.of(backlog.head(), backlog.requests(), backlog.rows(), backlog.bytes());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void logThatWasShortWhenItsStatementsWerePlannedIsNotScannedOnceItIsLong(boolean ofStore) {
    try (Databases databases = new Databases(Login.of(db.url()))) {
      Database database = ofStore ? databases.forStores(Optional.empty()) : databases.own();
      append(database, requests(1, 60));
      db.execute(
          "ALTER TABLE tidemark.request SET (autovacuum_enabled = off); ANALYZE tidemark.request");
      use(database, 61);
      append(database, requests(81, 10_000));
      use(database, 10_001);
    }

    String statistics =
        "SELECT seq_tup_read FROM pg_stat_user_tables WHERE relname = 'request' AND n_tup_ins = 10020";
    List<String> scanned = await().until(() -> db.rows(statistics), found -> !found.isEmpty());
    assertThat(Long.parseLong(scanned.get(0))).isLessThan(10_000);
  }

  private void use(Database database, long from) {
    RequestLog log = new RequestLog(database, feed);
    for (long number = from; number < from + 20; number++) {
      List<Request> one = requests(number, number);
      append(database, one);
      assertThat(log.head()).isEqualTo(number);
      assertThat(log.numbersOf(List.of(one.get(0).content().batch().id()))).containsValue(number);
    }
  }

  private boolean append(Database database, List<Request> requests) {
    return database.call("append", handle -> RequestLog.append(handle, feed, requests));
  }

  private static List<Request> requests(long first, long last) {
    return LongStream.rangeClosed(first, last)
        .mapToObj(
            number ->
                new Request(
                    UUID.randomUUID(),
                    number,
                    "push",
                    "\"quoted\" \\ ü",
                    Content.changes(
                        new Batch(UUID.randomUUID(), 1, number, number * 10),
                        SHAPE,
                        Content.Keys.UNIQUE),
                    Instant.now(),
                    Instant.now()))
        .toList();
  }
}
