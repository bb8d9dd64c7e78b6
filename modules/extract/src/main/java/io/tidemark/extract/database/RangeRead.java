package io.tidemark.extract.database;

import com.google.common.base.Stopwatch;
import com.google.common.math.LongMath;
import io.tidemark.extract.Cancellation;
import io.tidemark.model.error.Futures;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Row;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads a table's rows in no particular order. Where a large table's first pages come more slowly
 * than a store could take them, the rest is read in ranges, on further connections if any are free.
 */
final class RangeRead {
  private static final Logger LOG = LoggerFactory.getLogger(RangeRead.class);
  private static final long SAMPLE_BYTES = 8 << 20;
  private static final Duration SLOW_SAMPLE = Duration.ofMillis(250);
  private static final int RANGES = 1 + SourceDatabase.SPARE_CONNECTIONS;

  private final Session session;
  private final SourceSql sql;
  private final List<Column> columns;
  private final String where;
  private final Consumer<Row> rows;
  private final AtomicInteger nextRange = new AtomicInteger();
  private final Cancellation helpers = new Cancellation();
  private final AtomicInteger unfinished = new AtomicInteger(RANGES);
  private final CompletableFuture<Boolean> outcome = new CompletableFuture<>();

  /** {@code rows} is called by one thread at a time, and never after {@link #run} has ended. */
  RangeRead(
      Session session, SourceSql sql, List<Column> columns, String where, Consumer<Row> rows) {
    this.session = session;
    this.sql = sql;
    this.columns = columns;
    this.where = where;
    this.rows = rows;
  }

  void run() {
    Pages pages =
        session
            .inspect(connection -> session.dialect().pages(connection, sql.relation()))
            .filter(found -> found.count() * found.bytesEach() >= RANGES * SAMPLE_BYTES)
            .orElse(null);
    if (pages == null) {
      read(session, SourceSql.TRUE, rows);
      return;
    }
    long sample = SAMPLE_BYTES / pages.bytesEach();
    if (waitingTimeFor(pages.between(sql.alias(), 0, sample)).compareTo(SLOW_SAMPLE) < 0) {
      read(session, pages.onwards(sql.alias(), sample), rows);
    } else {
      readInRanges(pages, sample);
    }
  }

  private Duration waitingTimeFor(String range) {
    Stopwatch waiting = Stopwatch.createStarted();
    read(
        session,
        range,
        row -> {
          waiting.stop();
          rows.accept(row);
          waiting.start();
        });
    return waiting.elapsed();
  }

  private void readInRanges(Pages pages, long first) {
    long each = LongMath.divide(pages.count() - first, RANGES, RoundingMode.CEILING);
    IntFunction<String> range =
        number -> pages.between(sql.alias(), first + number * each, first + (number + 1) * each);
    String snapshot = session.inspect(pages::shareSnapshot);
    try (Cancellation.Registration unused = session.cancellation().onCancel(helpers::cancel)) {
      for (int started = 1; started < RANGES; started++) {
        Thread helper = new Thread(() -> help(pages, snapshot, range), "tidemark-range");
        helper.setDaemon(true);
        helper.start();
      }
      takeRanges(session, range);
      Futures.await(outcome);
    } finally {
      // After a failure, the others may still be reading.
      if (!outcome.isDone() || outcome.isCompletedExceptionally()) {
        synchronized (this) {
          helpers.cancel();
        }
      }
    }
  }

  private void help(Pages pages, String snapshot, IntFunction<String> range) {
    try {
      session.withSpare(
          helpers, spare -> spare.inSnapshot(pages, snapshot, () -> takeRanges(spare, range)));
    } catch (TidemarkException e) {
      // A range that it had taken has failed the load. The others are left to the other readers.
      LOG.debug("A further connection to {} was of no help", sql.relation().from(), e);
    }
  }

  private void takeRanges(Session reader, IntFunction<String> range) {
    for (int number = nextRange.getAndIncrement();
        number < RANGES;
        number = nextRange.getAndIncrement()) {
      try {
        read(reader, range.apply(number), this::handOver);
        if (unfinished.decrementAndGet() == 0) {
          outcome.complete(true);
        }
      } catch (RuntimeException | Error e) {
        outcome.completeExceptionally(e);
        throw e;
      }
    }
  }

  private synchronized void handOver(Row row) {
    helpers.check();
    if (outcome.isCompletedExceptionally()) {
      Futures.await(outcome);
    }
    rows.accept(row);
  }

  private void read(Session reader, String range, Consumer<Row> to) {
    reader.read(sql.select(columns, SourceSql.and(where, range)), columns, to);
  }
}
