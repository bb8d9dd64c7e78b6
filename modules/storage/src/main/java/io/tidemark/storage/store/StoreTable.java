package io.tidemark.storage.store;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.checksum.ChecksumSql;
import io.tidemark.model.checksum.Checksums;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.report.QuarantinedRow;
import io.tidemark.model.report.RowQuery;
import io.tidemark.model.report.VerifyReport;
import io.tidemark.model.request.Delivery;
import io.tidemark.model.request.Request;
import io.tidemark.model.row.Shape;
import io.tidemark.storage.activation.Arrival;
import io.tidemark.storage.activation.ChangeLogWriter;
import io.tidemark.storage.activation.Layout;
import io.tidemark.storage.activation.Session;
import io.tidemark.storage.database.Database;
import io.tidemark.storage.export.StoreExport;
import io.tidemark.storage.quarantine.ErrorStack;
import io.tidemark.storage.queue.RequestLog;
import java.io.OutputStream;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * One store's rows, change log, positions and error stack. Each method is one transaction, and
 * blocks. Those that write take the store's lock first, so any thread or node may call them.
 */
public final class StoreTable {
  private static final String OUT_OF_RANGE = "22003";

  /** Tells whether a feed can still deliver a request. */
  public interface Retention {
    boolean isRetained(UUID feed, long number);
  }

  private interface Work<T> {
    T in(Change change) throws SQLException;
  }

  private final StoreContext context;
  private final Store store;
  private final Database database;

  StoreTable(StoreContext context) {
    this.context = context;
    store = context.store();
    database = context.database();
  }

  /** Refuses a store whose tables cannot be made or are somebody else's. Changes nothing. */
  public void check() {
    database.transaction(
        context.doing("check"), handle -> new Preparation(context, new Session(handle)).check());
  }

  /** Creates the tables, or adds and widens their columns. An earlier generation's rows stay. */
  public void prepare() {
    database.transaction(
        context.doing("prepare"),
        handle -> new Preparation(context, new Session(handle)).lock(true).ifPresent(Ledger::save));
  }

  /** Removes the tables and all that is kept for them. Refused while users' views need them. */
  public void drop() {
    database.transaction(
        context.doing("drop"), handle -> new Preparation(context, new Session(handle)).drop());
  }

  public StoreState state() {
    Optional<Ledger> ledger =
        database.call(context.doing("read"), handle -> Ledger.read(handle, store.definition()));
    return ledger
        .filter(found -> found.owner.generation().equals(store.generation()))
        .map(Ledger::state)
        .orElse(new StoreState(0, false, ledger.isPresent(), 0, Map.of()));
  }

  /** The change log. */
  public RequestLog log() {
    return new RequestLog(database, store.generation());
  }

  /** Ends any session that still writes to this store, such as that of a frozen node. */
  public void takeOver() {
    database.transaction(
        context.doing("take over"), handle -> Ledger.evictWriters(handle, store.definition()));
  }

  /**
   * Applies those deliveries that follow the store's positions, all or none. While the store is
   * {@link StoreState#rebuilding}, they take the place of all its rows.
   *
   * @return the new entries of the change log
   */
  @CanIgnoreReturnValue
  public List<Request> apply(List<Delivery> deliveries) {
    try {
      return tryChange(
              "load",
              change -> {
                new Loading(change, Optional.empty()).apply(deliveries);
                return change.logged();
              })
          .orElse(List.of());
    } catch (TidemarkException e) {
      if (deliveries.size() == 1
          && deliveries.get(0).kind() == Delivery.Kind.NEXT
          && !e.problem().code().retriable()) {
        Delivery bad = deliveries.get(0);
        steer("load", change -> change.ledger().failed.put(bad.feed(), bad.request().number()));
      }
      throw e;
    }
  }

  /** Like {@link #apply}, for the next request of a feed while that is still being extracted. */
  public List<Request> applyAsItArrives(UUID feed, Arrival arrival) {
    return tryChange(
            "load",
            change -> {
              new Loading(change, Optional.of(arrival))
                  .apply(List.of(new Delivery(feed, Delivery.Kind.NEXT, arrival.provisional())));
              arrival.completed();
              return change.logged();
            })
        .orElse(List.of());
  }

  /** The rows as an opening, with the number and id of the change log's last entry. */
  public Request stock() {
    return stock("true");
  }

  /** The same, of the rows for which an SQL predicate holds. */
  public Request stock(String where) {
    return database.inTransaction(
        context.doing("read"), handle -> Stock.read(context, new Session(handle), where));
  }

  public void pause() {
    steer("pause", change -> change.ledger().paused = true);
  }

  /**
   * Ends a pause.
   *
   * @param skip numbers of the store's own undone requests, or of a feed's request that has failed
   *     by itself
   */
  public void resume(List<Long> skip) {
    steer("resume", change -> new Steering(change).resume(skip));
  }

  /** Undoes the requests after {@code to} and pauses the store. Gives the compensating entry. */
  @CanIgnoreReturnValue
  public Request rollback(long to, Retention retention) {
    return change("roll back", change -> new Steering(change).rollback(to, retention));
  }

  /** Makes {@code from} the feed's next request. Refused where it would count twice. */
  public void rewind(UUID feed, long from) {
    steer("rewind", change -> new Steering(change).rewind(feed, from));
  }

  /** Lets go of what is kept for the log entries before {@code oldest}. */
  public void trimmed(long oldest) {
    database.transaction(
        context.doing("trim"),
        handle -> new History(handle, store.generation()).forgetBefore(oldest));
  }

  /** Empty where checksums cannot show that a feed's rows are right. */
  public Optional<ChecksumSql> checksumSql(Feed feed) {
    return context.checksumSql(feed);
  }

  /** Runs the query of {@link ChecksumSql} that {@code sql} makes of the table's name. */
  public Checksums checksums(UnaryOperator<String> sql) {
    return database.inTransaction(
        context.doing("verify"),
        handle -> new Comparison(context, new Session(handle)).checksums(sql));
  }

  /** How the openings would change the table once the pending changes were applied. */
  public VerifyReport compare(Evidence evidence) {
    return database.inTransaction(
        context.doing("verify"),
        handle -> new Comparison(context, new Session(handle)).of(evidence));
  }

  /** Streams rows in key order, or the change log in its own. Refusals come before any byte. */
  public void show(RowQuery query, OutputStream out) {
    database.transaction(
        context.doing("show"),
        handle -> {
          StoreExport export = new StoreExport(new Session(handle), store, query, out);
          if (query.changeLog()) {
            export.changeLog(context.packages());
          } else {
            export.rows(Ledger.read(handle, store.definition()).map(found -> found.owner.shape()));
          }
        });
  }

  public List<QuarantinedRow> errors(long afterId, int limit) {
    return database.call(
        context.doing("read the errors of"),
        handle -> new ErrorStack(new Session(handle), store).list(afterId, limit));
  }

  /** Sets fields of a quarantined row. An empty value is NULL. */
  @CanIgnoreReturnValue
  public QuarantinedRow correct(long id, Map<String, Optional<String>> fields) {
    return change("correct a row of", change -> change.errors().correct(id, fields));
  }

  /** Applies the quarantined rows that are good and follow no bad one of their key. */
  @CanIgnoreReturnValue
  public Replay replay() {
    return change("replay the errors of", Replay::run);
  }

  /** Removes the given quarantined rows, or all if none is given. Gives their number. */
  @CanIgnoreReturnValue
  public long discard(List<Long> ids) {
    return change(
        "discard errors of",
        change -> {
          long discarded = change.errors().discard(ids);
          change.ledger().quarantined -= discarded;
          return discarded;
        });
  }

  private void steer(String verb, Consumer<Change> action) {
    change(
        verb,
        change -> {
          action.accept(change);
          return true;
        });
  }

  @CanIgnoreReturnValue
  private <T> T change(String verb, Work<T> work) {
    return tryChange(verb, work).orElseThrow(context::changing);
  }

  // The lowest value of an integer type has no negative in that type. It is rare, so only a change
  // that has run into it is logged in a wider one.
  private <T> Optional<T> tryChange(String verb, Work<T> work) {
    Shape usual = Layout.logged(store);
    try {
      return tryChange(verb, work, usual);
    } catch (TidemarkException e) {
      Shape wide = ChangeLogWriter.widened(usual);
      boolean overflowed =
          Throwables.getCausalChain(e).stream()
              .anyMatch(
                  cause ->
                      cause instanceof SQLException sql && OUT_OF_RANGE.equals(sql.getSQLState()));
      if (!overflowed || wide.equals(usual)) {
        throw e;
      }
      return tryChange(verb, work, wide);
    }
  }

  private <T> Optional<T> tryChange(String verb, Work<T> work, Shape logged) {
    return database.inTransaction(
        context.doing(verb),
        handle -> {
          Session session = new Session(handle);
          Optional<Ledger> ledger = new Preparation(context, session).lock(false);
          if (ledger.isEmpty()) {
            return Optional.empty();
          }
          Change change = new Change(context, session, ledger.get(), logged);
          T result = work.in(change);
          change.finish();
          return Optional.of(result);
        });
  }
}
