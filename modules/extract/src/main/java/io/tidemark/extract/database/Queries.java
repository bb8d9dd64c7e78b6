package io.tidemark.extract.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Small queries of a dialect's own, such as those of a catalog. */
public final class Queries {
  private Queries() {}

  /** Reads the row that a result stands on. */
  public interface Reader<T> {
    T read(ResultSet row) throws SQLException;
  }

  public static <T> List<T> list(
      Connection connection, String query, List<?> parameters, Reader<T> reader)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      for (int i = 0; i < parameters.size(); i++) {
        statement.setObject(i + 1, parameters.get(i));
      }
      try (ResultSet result = statement.executeQuery()) {
        return rows(result, reader);
      }
    }
  }

  /** For a query with no parameters, in which a question mark is the user's own. */
  public static <T> List<T> list(Connection connection, String query, Reader<T> reader)
      throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      return rows(result, reader);
    }
  }

  /** Reads the description of a result's column, counted from 1. */
  public interface ColumnReader {
    SourceColumn read(ResultSetMetaData columns, int index) throws SQLException;
  }

  public static List<SourceColumn> columns(Connection connection, String query, ColumnReader reader)
      throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      ResultSetMetaData described = result.getMetaData();
      List<SourceColumn> columns = new ArrayList<>();
      for (int index = 1; index <= described.getColumnCount(); index++) {
        columns.add(reader.read(described, index));
      }
      return columns;
    }
  }

  public static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(sql);
    }
  }

  private static <T> List<T> rows(ResultSet result, Reader<T> reader) throws SQLException {
    List<T> rows = new ArrayList<>();
    while (result.next()) {
      rows.add(reader.read(result));
    }
    return rows;
  }
}
