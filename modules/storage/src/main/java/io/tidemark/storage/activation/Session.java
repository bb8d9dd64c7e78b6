package io.tidemark.storage.activation;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.model.row.CopyFormat;
import io.tidemark.model.row.Row;
import io.tidemark.storage.database.Database;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyOut;

/** One transaction's connection, for generated SQL that has no parameters and for COPY. */
public final class Session {
  private static final int COPY_BUFFER_BYTES = 64 << 10;

  private final Handle handle;
  private final Map<String, String> temporaryTables = new HashMap<>();

  public Session(Handle handle) {
    this.handle = handle;
  }

  public Handle handle() {
    return handle;
  }

  /** Runs one or more statements. Gives the number of rows that the first one changed. */
  @CanIgnoreReturnValue
  public long execute(String sql) throws SQLException {
    try (Statement statement = statement()) {
      statement.execute(sql);
      return statement.getLargeUpdateCount();
    }
  }

  /** A small result, as text. An empty value is NULL. */
  public List<List<Optional<String>>> rows(String sql) throws SQLException {
    try (Statement statement = statement();
        ResultSet result = statement.executeQuery(sql)) {
      List<List<Optional<String>>> rows = new ArrayList<>();
      while (result.next()) {
        List<Optional<String>> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(Optional.ofNullable(result.getString(column)));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  /** The values in the first column of a small result, less the NULLs. */
  public List<String> texts(String sql) throws SQLException {
    return rows(sql).stream().flatMap(row -> row.get(0).stream()).toList();
  }

  /** Work that may turn out not to fit. */
  public interface Attempt {
    boolean succeeds() throws SQLException;
  }

  /** Takes back all that the attempt has done, unless it succeeds. */
  public boolean attempt(Attempt attempt) throws SQLException {
    Set<String> tables = Set.copyOf(temporaryTables.keySet());
    execute("SAVEPOINT attempt");
    boolean succeeded = attempt.succeeds();
    if (!succeeded) {
      temporaryTables.keySet().retainAll(tables);
    }
    execute((succeeded ? "" : "ROLLBACK TO attempt; ") + "RELEASE attempt");
    return succeeded;
  }

  /** The name of an empty table with these columns, which lasts until the transaction ends. */
  String temporaryTable(String columns) throws SQLException {
    String name = temporaryTables.get(columns);
    if (name != null) {
      execute("TRUNCATE " + name);
      return name;
    }
    name = "pg_temp.stage_" + temporaryTables.size();
    execute("CREATE TEMPORARY TABLE %s (%s) ON COMMIT DROP".formatted(name, columns));
    temporaryTables.put(columns, name);
    return name;
  }

  /** The name of a table with a query's rows, which lasts as long. */
  String temporaryTableOf(String query) throws SQLException {
    String name = "pg_temp.stage_" + temporaryTables.size();
    execute("CREATE TEMPORARY TABLE %s ON COMMIT DROP AS %s".formatted(name, query));
    temporaryTables.put(name, name);
    return name;
  }

  /**
   * Chooses the joins. A stage has no statistics, and a wrong guess would cost a table scan or
   * quadratic time.
   */
  void steerPlanner(boolean lookUps, boolean hashes) throws SQLException {
    execute(
        """
        SELECT set_config('work_mem', '64MB', true), set_config('random_page_cost', '1', true),
               set_config('enable_nestloop', '%s', true), set_config('enable_hashjoin', '%s', true),
               set_config('enable_mergejoin', 'off', true)"""
            .formatted(lookUps, hashes));
  }

  /** Runs a binary {@code COPY ... FROM STDIN} with the rows that {@code source} gives. */
  void copyIn(String sql, Consumer<Consumer<Row>> source) throws SQLException {
    CopyIn copy = postgres().getCopyAPI().copyIn(sql);
    try {
      ByteBuffer buffer = ByteBuffer.allocate(COPY_BUFFER_BYTES).put(CopyFormat.header());
      source.accept(row -> send(copy, buffer, row.buffer(), row.start(), row.end() - row.start()));
      send(copy, buffer, CopyFormat.trailer(), 0, 2);
      copy.writeToCopy(buffer.array(), buffer.arrayOffset(), buffer.position());
      copy.endCopy();
    } catch (RuntimeException e) {
      if (copy.isActive()) {
        copy.cancelCopy();
      }
      throw e;
    }
  }

  /** Streams the rows of a query in binary form. */
  public void stream(String query, Consumer<Row> rows) throws SQLException {
    copyOut(query, "binary", copy -> CopyFormat.read(copy::readFromCopy, rows));
  }

  /** Streams the rows of a query as CSV records, each with its line end. */
  public void streamCsv(String query, Consumer<byte[]> records) throws SQLException {
    copyOut(
        query,
        "csv",
        copy -> {
          for (byte[] line = copy.readFromCopy(); line != null; line = copy.readFromCopy()) {
            records.accept(line);
          }
        });
  }

  private interface Reader {
    void read(CopyOut copy) throws SQLException;
  }

  private void copyOut(String query, String format, Reader reader) throws SQLException {
    String sql = "COPY (%s) TO STDOUT (FORMAT %s)".formatted(query, format);
    CopyOut copy = postgres().getCopyAPI().copyOut(sql);
    try {
      reader.read(copy);
    } catch (RuntimeException e) {
      // The protocol has no way to stop the server's sending, short of hanging up.
      handle.getConnection().abort(Runnable::run);
      throw e;
    }
  }

  private static void send(CopyIn copy, ByteBuffer buffer, byte[] bytes, int start, int length) {
    try {
      if (length > buffer.remaining()) {
        copy.writeToCopy(buffer.array(), buffer.arrayOffset(), buffer.position());
        buffer.clear();
      }
      if (length > buffer.remaining()) {
        copy.writeToCopy(bytes, start, length);
      } else {
        buffer.put(bytes, start, length);
      }
    } catch (SQLException e) {
      throw Database.translate("send rows to the store's database", e);
    }
  }

  private Statement statement() throws SQLException {
    Statement statement = handle.getConnection().createStatement();
    statement.setEscapeProcessing(false);
    return statement;
  }

  private PGConnection postgres() throws SQLException {
    return handle.getConnection().unwrap(PGConnection.class);
  }
}
