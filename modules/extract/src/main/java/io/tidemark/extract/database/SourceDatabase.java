package io.tidemark.extract.database;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.tidemark.extract.Cancellation;
import io.tidemark.extract.database.postgres.PostgresDialect;
import io.tidemark.model.definition.Login;
import io.tidemark.model.error.DatabaseErrors;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The few connections that a node keeps to one source database. Safe for several threads. */
public final class SourceDatabase implements AutoCloseable {
  /** For reading slow tables in ranges. They are apart, so that no load waits for one of them. */
  static final int SPARE_CONNECTIONS = 3;

  private static final int CONNECTIONS = 4;
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
  private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(60);

  private final Login login;
  private final Dialect dialect;
  // The pool's own timeout cannot tell a busy pool from a database that is away.
  private final Semaphore turns = new Semaphore(CONNECTIONS, true);
  private final Semaphore spares = new Semaphore(SPARE_CONNECTIONS);
  private @Nullable HikariDataSource pool;

  /** Connects only when it is first used. */
  public SourceDatabase(Login login) {
    this.login = login;
    this.dialect = Dialects.of(login);
  }

  /** Runs {@code work} on one connection. {@code doing} completes "Could not ...". */
  public <T> T withSession(String doing, Cancellation cancellation, Function<Session, T> work) {
    awaitTurn(cancellation);
    return inTurn(turns, doing, cancellation, work);
  }

  /** Does nothing where no spare connection is free. */
  void withSpareSession(String doing, Cancellation cancellation, Consumer<Session> work) {
    if (spares.tryAcquire()) {
      inTurn(
          spares,
          doing,
          cancellation,
          session -> {
            work.accept(session);
            return true;
          });
    }
  }

  @CanIgnoreReturnValue
  private <T> T inTurn(
      Semaphore taken, String doing, Cancellation cancellation, Function<Session, T> work) {
    try {
      HikariDataSource connections = pool();
      Connection connection = connections.getConnection();
      Session session = new Session(this, connection, dialect, doing, cancellation);
      try (Cancellation.Registration unused = cancellation.onCancel(session::cancel)) {
        return work.apply(session);
      } finally {
        if (session.release()) {
          connection.close();
        } else {
          connections.evictConnection(connection);
        }
      }
    } catch (SQLException e) {
      throw unreachable(e);
    } finally {
      taken.release();
    }
  }

  private void awaitTurn(Cancellation cancellation) {
    for (long second = 0; second < LONGEST_WAIT.toSeconds(); second++) {
      cancellation.check();
      if (Uninterruptibles.tryAcquireUninterruptibly(turns, Duration.ofSeconds(1))) {
        return;
      }
    }
    throw ErrorCode.BUSY.because(
        "All " + CONNECTIONS + " connections to " + login + " are busy with other loads.",
        "Try again when they have ended.");
  }

  private synchronized HikariDataSource pool() throws SQLException {
    if (pool == null) {
      Properties properties = dialect.connectionProperties();
      properties.putAll(login.properties());
      HikariConfig config = new HikariConfig();
      config.setJdbcUrl(dialect.url(login.url()));
      config.setDataSourceProperties(properties);
      config.setMaximumPoolSize(CONNECTIONS + SPARE_CONNECTIONS);
      config.setMinimumIdle(0);
      dialect.readOnlySession().ifPresent(config::setConnectionInitSql);
      config.setIdleTimeout(IDLE_TIMEOUT.toMillis());
      config.setConnectionTimeout(CONNECT_TIMEOUT.toMillis());
      // A wrong address or password fails here at once. The pool would log a stack trace or wait.
      DriverManager.getConnection(dialect.url(login.url()), properties).close();
      config.setInitializationFailTimeout(-1);
      pool = new HikariDataSource(config);
    }
    return pool;
  }

  // The pool wraps the driver's own failure, whose message may quote the URL and its secrets.
  private TidemarkException unreachable(SQLException failure) {
    SQLException cause = failure.getCause() instanceof SQLException driver ? driver : failure;
    String message =
        String.valueOf(cause.getMessage()).replace(dialect.url(login.url()), login.toString());
    return DatabaseErrors.translate(
        "connect to " + login, cause.getSQLState(), new SQLException(message));
  }

  @Override
  public synchronized void close() {
    if (pool != null) {
      pool.close();
    }
  }

  boolean isPostgres() {
    return dialect instanceof PostgresDialect;
  }
}
