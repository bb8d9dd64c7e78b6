package io.tidemark.extract.database;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.extract.Cancellation;
import io.tidemark.extract.delta.Probe;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.error.DatabaseErrors;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Row;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One connection to a source, whose failures come as {@link TidemarkException}. */
public final class Session {
  private static final Logger LOG = LoggerFactory.getLogger(Session.class);

  private final SourceDatabase database;
  private final Connection connection;
  private final Dialect dialect;
  private final String doing;
  private final Cancellation cancellation;
  private final Flaws flaws = new Flaws();
  private boolean broken;
  private boolean released;

  private interface Call<T> {
    T run() throws SQLException;
  }

  /** Looks into the database's catalog, and changes nothing. */
  public interface Inspection<T> {
    T of(Connection connection) throws SQLException;
  }

  private interface Action {
    void run() throws SQLException;
  }

  Session(
      SourceDatabase database,
      Connection connection,
      Dialect dialect,
      String doing,
      Cancellation cancellation) {
    this.database = database;
    this.connection = connection;
    this.dialect = dialect;
    this.doing = doing;
    this.cancellation = cancellation;
  }

  public Dialect dialect() {
    return dialect;
  }

  public Flaws flaws() {
    return flaws;
  }

  public <T> T inspect(Inspection<T> inspection) {
    return call(() -> inspection.of(connection));
  }

  public Relation describe(Origin.Relation origin) {
    return call(
        () ->
            dialect.describe(
                connection,
                origin instanceof Origin.Query query
                    ? new Origin.Query(
                        query.connection(), dialect.syntax(connection).oneQuery(query.sql()))
                    : origin));
  }

  /** The clock and the open transactions, as far as they tell of these relations. */
  public Probe probe(List<Relation> relations) {
    Probe probe = call(() -> dialect.probe(connection));
    return relations.stream()
        .flatMap(relation -> relation.blindness().stream())
        .findFirst()
        .map(probe::blindSince)
        .orElse(probe);
  }

  public Optional<Long> sequence(Relation relation, String column) {
    return call(() -> dialect.sequence(connection, relation, column));
  }

  /** Runs {@code work} in a read-only transaction that sees one state of the relations. */
  public <T> T inSnapshot(List<Relation> relations, Supplier<T> work) {
    return call(
        () -> {
          dialect.beginSnapshot(connection, relations);
          T result = work.get();
          dialect.endSnapshot(connection);
          return result;
        });
  }

  /** Runs {@code work} in the snapshot that another session has shared. */
  void inSnapshot(Pages pages, String name, Runnable work) {
    run(
        () -> {
          pages.joinSnapshot(connection, name);
          work.run();
          dialect.endSnapshot(connection);
        });
  }

  /** Runs {@code work} on a further connection to the same database, if one is free. */
  void withSpare(Cancellation itsCancellation, Consumer<Session> work) {
    database.withSpareSession(doing, itsCancellation, work);
  }

  Cancellation cancellation() {
    return cancellation;
  }

  void execute(String sql) {
    run(() -> Queries.execute(connection, sql));
  }

  public void read(String query, List<Column> columns, Consumer<Row> rows) {
    run(
        () ->
            dialect.read(
                connection,
                query,
                columns,
                flaws,
                row -> {
                  cancellation.check();
                  flaws.endRow(row, columns);
                  rows.accept(row);
                }));
  }

  /** The row of a query that gives at most one, unless its first field is NULL. */
  public Optional<Row> value(String query, Column column) {
    List<Row> rows = new ArrayList<>();
    read(
        query,
        List.of(new Column(column.name(), column.type(), true)),
        row -> rows.add(row.copy()));
    return rows.stream().filter(row -> !row.isNull(0)).findFirst();
  }

  /** Ends the running statement, unless the connection has gone on to other work. */
  synchronized void cancel() {
    if (!released) {
      broken = true;
      try {
        dialect.cancel(connection);
      } catch (SQLException e) {
        LOG.debug("Could not cancel a query", e);
      }
    }
  }

  /** Ends this session, and says whether its connection can serve another. */
  synchronized boolean release() {
    released = true;
    return !broken;
  }

  private synchronized void abandon() {
    if (!broken) {
      cancel();
    }
  }

  private void run(Action action) {
    call(
        () -> {
          action.run();
          return action;
        });
  }

  @CanIgnoreReturnValue
  private <T> T call(Call<T> call) {
    boolean done = false;
    try {
      cancellation.check();
      T result = call.run();
      done = true;
      return result;
    } catch (SQLException e) {
      cancellation.check();
      throw DatabaseErrors.translate(doing, dialect.sqlState(e), e);
    } finally {
      if (!done) {
        abandon();
      }
    }
  }
}
