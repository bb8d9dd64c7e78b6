package io.tidemark.storage.database;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.jdbi.v3.core.Handle;

/**
 * For statements that take whole arrays, which the driver sends in binary form and Jdbi would box.
 */
public final class Statements {
  private Statements() {}

  /** Gives the number of rows changed. */
  @CanIgnoreReturnValue
  public static int update(Handle handle, String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = handle.getConnection().prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i]);
      }
      return statement.executeUpdate();
    }
  }
}
