package io.tidemark.extract.database.mariadb;

import com.google.common.base.Throwables;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Consumer;
import org.mariadb.jdbc.client.result.Result;

/**
 * Streams a query's rows as the server sent them. The driver's getters make an object of each
 * value, and give a zero date as NULL with no sign of it.
 */
final class RowPackets {
  private static final MethodHandle CURRENT_ROW = currentRow();

  private RowPackets() {}

  static void read(Connection pooled, String query, Consumer<byte[]> packets) throws SQLException {
    Connection connection = pooled.unwrap(org.mariadb.jdbc.Connection.class);
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      // One at a time, since a row may have many megabytes.
      statement.setFetchSize(1);
      Result result = statement.executeQuery(query).unwrap(Result.class);
      try {
        while (result.next()) {
          packets.accept(packet(result));
        }
      } catch (RuntimeException e) {
        // Closing the statement would first read all remaining rows.
        result.abort();
        connection.abort(Runnable::run);
        throw e;
      }
    }
  }

  private static byte[] packet(Result result) {
    try {
      return (byte[]) CURRENT_ROW.invokeExact(result);
    } catch (Throwable e) {
      Throwables.throwIfUnchecked(e);
      throw new IllegalStateException(e);
    }
  }

  private static MethodHandle currentRow() {
    try {
      return MethodHandles.privateLookupIn(Result.class, MethodHandles.lookup())
          .findVirtual(Result.class, "getCurrentRowData", MethodType.methodType(byte[].class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this is not the MariaDB driver that Tidemark was built with", e);
    }
  }
}
