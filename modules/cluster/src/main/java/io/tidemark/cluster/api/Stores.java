package io.tidemark.cluster.api;

import io.tidemark.model.definition.FeedName;
import io.tidemark.model.report.QuarantinedRow;
import io.tidemark.model.report.RequestReport;
import io.tidemark.model.report.RowQuery;
import io.tidemark.model.report.StoreOutcome;
import io.tidemark.model.report.VerifyReport;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads and steers stores. */
public interface Stores {
  /**
   * Waits, for at most {@code wait}, until every store that a source or store reaches has applied
   * what is in its queues. Those that still work are reported as applying.
   */
  List<StoreOutcome> awaitDownstream(FeedName feed, Duration wait);

  /** Streams rows in key order, or the change log in its own. Refusals come before any byte. */
  void show(String store, RowQuery query, OutputStream out);

  void pause(String store);

  /**
   * Lets a paused or failed store go on.
   *
   * @param skip numbers of its own undone requests, or else of the feed's request that it failed on
   */
  void resume(String store, List<Long> skip);

  /** Undoes the requests after {@code to} and pauses the store. Gives the compensating request. */
  RequestReport rollback(String store, long to);

  /** Compares a store with its feeds, for as long as that takes, and mends it if asked. */
  VerifyReport verify(String store, boolean repair);

  List<QuarantinedRow> errors(String store, long afterId, int limit);

  /** Sets fields of a quarantined row. An empty value is NULL. */
  QuarantinedRow correct(String store, long id, Map<String, Optional<String>> fields);

  /** Applies the quarantined rows that are now good, in each key's order. Gives their number. */
  long replay(String store);

  /** Removes the given quarantined rows, or all if none is given. Gives their number. */
  long discard(String store, List<Long> ids);
}
