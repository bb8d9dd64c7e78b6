package io.tidemark.extract.database.mariadb;

import io.tidemark.model.row.ColumnType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Optional;

/** Gives each type of MariaDB and MySQL a PostgreSQL type that holds all its values. */
final class MariaDbTypes {
  /** For TIME, which runs from -838 to 838 hours. */
  static final ColumnType INTERVAL = ColumnType.of("interval");

  private static final ColumnType UNSIGNED_64 = ColumnType.of("numeric", 20, 0);
  private static final int MAX_FRACTION = 6;

  private MariaDbTypes() {}

  /** With {@code declared}, the column is a table's CHAR or VARCHAR, whose length holds. */
  static Optional<ColumnType> of(ResultSetMetaData columns, int index, boolean declared)
      throws SQLException {
    int precision = columns.getPrecision(index);
    int scale = columns.getScale(index);
    boolean signed = columns.isSigned(index);
    return Optional.ofNullable(
        switch (name(columns, index)) {
          case "BOOLEAN", "TINYINT", "YEAR" -> ColumnType.SMALLINT;
          case "SMALLINT" -> signed ? ColumnType.SMALLINT : ColumnType.INTEGER;
          case "MEDIUMINT" -> ColumnType.INTEGER;
          case "INT", "INTEGER" -> signed ? ColumnType.INTEGER : ColumnType.BIGINT;
          case "BIGINT" -> signed ? ColumnType.BIGINT : UNSIGNED_64;
          case "BIT" ->
              precision == 1
                  ? ColumnType.BOOLEAN
                  : precision < 64 ? ColumnType.BIGINT : UNSIGNED_64;
          case "DECIMAL" -> ColumnType.of("numeric", precision, scale);
          case "FLOAT" -> ColumnType.REAL;
          case "DOUBLE" -> ColumnType.DOUBLE;
          case "DATE" -> ColumnType.DATE;
          case "TIME" -> INTERVAL;
          case "DATETIME" -> withFraction(ColumnType.TIMESTAMP, scale);
          case "TIMESTAMP" -> withFraction(ColumnType.TIMESTAMPTZ, scale);
          case "CHAR", "VARCHAR" ->
              declared && precision > 0
                  ? ColumnType.of("character varying", precision)
                  : ColumnType.TEXT;
          case "TINYTEXT",
              "TEXT",
              "MEDIUMTEXT",
              "LONGTEXT",
              "ENUM",
              "SET",
              "INET4",
              "INET6",
              "NULL" ->
              ColumnType.TEXT;
          case "JSON" -> ColumnType.of("json");
          case "UUID" -> ColumnType.UUID;
          case "BINARY", "VARBINARY", "TINYBLOB", "BLOB", "MEDIUMBLOB", "LONGBLOB" ->
              ColumnType.BYTEA;
          default -> null;
        });
  }

  /** The server spells a FLOAT with six digits only, and a BIT as bytes or digits by context. */
  static Optional<String> cast(ResultSetMetaData columns, int index) throws SQLException {
    return switch (name(columns, index)) {
      case "FLOAT" -> Optional.of("DOUBLE");
      case "BIT" -> Optional.of("UNSIGNED");
      default -> Optional.empty();
    };
  }

  /** Whether some of the type's values are zero dates, which arrive as NULL. */
  static boolean hasZeros(ColumnType type) {
    return type.equals(ColumnType.DATE) || type.name().startsWith("timestamp");
  }

  private static String name(ResultSetMetaData columns, int index) throws SQLException {
    return columns.getColumnTypeName(index).toUpperCase(Locale.ROOT).replace(" UNSIGNED", "");
  }

  private static ColumnType withFraction(ColumnType type, int digits) {
    return digits < MAX_FRACTION ? ColumnType.of(type.name(), digits) : type;
  }
}
