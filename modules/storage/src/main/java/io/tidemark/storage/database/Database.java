package io.tidemark.storage.database;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import io.tidemark.model.definition.Login;
import io.tidemark.model.error.DatabaseErrors;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.SqlStatements;
import org.jdbi.v3.core.statement.TemplateEngine;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/** A pool of connections to a PostgreSQL database that Tidemark writes to. */
public final class Database implements AutoCloseable {
  /** Work on one connection, which it must not keep. */
  public interface Work<T extends @Nullable Object> {
    T on(Handle handle) throws SQLException;
  }

  /** Work that gives nothing back. */
  public interface Action {
    void on(Handle handle) throws SQLException;
  }

  private final Login login;
  private final HikariDataSource pool;
  private final Jdbi jdbi;
  private final Semaphore probe = new Semaphore(1);
  private volatile @Nullable JdbiException outage;

  /**
   * Connects at once, and throws if it cannot. A statement fails once the server has been silent
   * for {@code patience}, unless that is 0.
   */
  Database(Login login, String purpose, int connections, String firstSql, Duration patience) {
    this.login = login;
    if (Driver.parseURL(login.url(), null) == null) {
      throw ErrorCode.INVALID.because(
          login + " is not the JDBC URL of a PostgreSQL database.",
          "Write it as jdbc:postgresql://HOST:PORT/DATABASE?user=NAME.");
    }
    HikariConfig config = new HikariConfig();
    config.setPoolName("tidemark-" + purpose);
    config.setJdbcUrl(login.url());
    config.setDataSourceProperties(login.properties());
    config.addDataSourceProperty("ApplicationName", "tidemark " + purpose);
    config.addDataSourceProperty("tcpKeepAlive", "true");
    config.addDataSourceProperty("socketTimeout", Long.toString(patience.toSeconds()));
    config.addDataSourceProperty("logServerErrorDetail", "false");
    // An acknowledged commit must be on disk, whatever the database's default. The time limit
    // bounds how long a frozen node keeps its locks. Large values need a fast compression.
    config.setConnectionInitSql(
        """
        SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
        SELECT set_config(name, 'lz4', false) FROM pg_settings
        WHERE name = 'default_toast_compression' AND 'lz4' = ANY (enumvals);
        SET TimeZone = 'UTC'; SET extra_float_digits = 1; SET jit = off; SET statement_timeout = 0;
        SET default_transaction_isolation = 'read committed';
        SET idle_in_transaction_session_timeout = '60s';
        """
            + firstSql);
    config.setMaximumPoolSize(connections);
    config.setMinimumIdle(0);
    config.setIdleTimeout(60_000);
    config.setConnectionTimeout(10_000);
    try {
      pool = new HikariDataSource(config);
    } catch (HikariPool.PoolInitializationException e) {
      throw translate("connect to " + login, e);
    }
    jdbi = Jdbi.create(pool);
    jdbi.getConfig(SqlStatements.class).setTemplateEngine(TemplateEngine.NOP);
  }

  /** Runs each statement in its own transaction. {@code doing} completes "Could not ...". */
  @CanIgnoreReturnValue
  public <T extends @Nullable Object> T call(String doing, Work<T> work) {
    try (Handle handle = open()) {
      return work.on(handle);
    } catch (SQLException | JdbiException e) {
      throw translate(doing, e);
    }
  }

  /** Commits when the work returns, and rolls back when it throws. */
  @CanIgnoreReturnValue
  public <T extends @Nullable Object> T inTransaction(String doing, Work<T> work) {
    return call(doing, handle -> handle.inTransaction(work::on));
  }

  public void transaction(String doing, Action action) {
    inTransaction(
        doing,
        handle -> {
          action.on(handle);
          return true;
        });
  }

  public Login login() {
    return login;
  }

  public DataSource dataSource() {
    return pool;
  }

  @Override
  public void close() {
    pool.close();
  }

  // While the database is away, one caller waits for it and the others fail at once, so that their
  // threads are free for work on other databases.
  private Handle open() {
    JdbiException known = outage;
    if (known != null && !probe.tryAcquire()) {
      throw known;
    }
    try {
      Handle handle = jdbi.open();
      outage = null;
      return handle;
    } catch (JdbiException e) {
      outage = pool.getHikariPoolMXBean().getTotalConnections() == 0 ? e : null;
      throw e;
    } finally {
      if (known != null) {
        probe.release();
      }
    }
  }

  /** The failure as users see it, sorted by the first SQL error behind it. */
  public static TidemarkException translate(String doing, Exception failure) {
    for (Throwable link : Throwables.getCausalChain(failure)) {
      if (link instanceof TidemarkException known) {
        return known;
      }
      // The pool's time-out says less than its cause.
      boolean poolTimeout =
          link instanceof SQLTransientConnectionException && link.getCause() != null;
      if (link instanceof SQLException sql && !poolTimeout) {
        return DatabaseErrors.translate(doing, sql.getSQLState(), sql);
      }
    }
    return ErrorCode.INTERNAL.because(
        "Could not " + doing + ": " + Throwables.getRootCause(failure),
        "The node's log has the details. Please report this.",
        failure);
  }
}
