package io.tidemark.extract.database.standard;

import io.tidemark.extract.database.RowSize;
import io.tidemark.model.row.ColumnType;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** JDBC's types as PostgreSQL's, and their values. */
final class StandardTypes {
  private static final int MAX_PRECISION = 1000;
  private static final int MAX_LENGTH = 10_485_760;
  private static final int MAX_FRACTION = 6;
  private static final int CHUNK = 256;

  private StandardTypes() {}

  /** Empty where no type holds all of the column's values exactly. */
  static Optional<ColumnType> of(ResultSetMetaData columns, int index) throws SQLException {
    String name =
        columns.getColumnTypeName(index).toUpperCase(Locale.ROOT).replaceFirst("(?s)\\(.*\\)$", "");
    return Optional.ofNullable(
        switch (name) {
          case "UUID" -> ColumnType.UUID;
          case "JSON" -> ColumnType.of("json");
          case "ENUM" -> ColumnType.TEXT;
          case "DECFLOAT" -> ColumnType.NUMERIC;
          default -> byCode(columns, index);
        });
  }

  private static @Nullable ColumnType byCode(ResultSetMetaData columns, int index)
      throws SQLException {
    int precision = columns.getPrecision(index);
    int scale = columns.getScale(index);
    boolean signed = columns.isSigned(index);
    return switch (columns.getColumnType(index)) {
      case Types.BOOLEAN -> ColumnType.BOOLEAN;
      case Types.BIT -> precision <= 1 ? ColumnType.BOOLEAN : null;
      case Types.TINYINT -> ColumnType.SMALLINT;
      case Types.SMALLINT -> signed ? ColumnType.SMALLINT : ColumnType.INTEGER;
      case Types.INTEGER -> signed ? ColumnType.INTEGER : ColumnType.BIGINT;
      case Types.BIGINT -> signed ? ColumnType.BIGINT : ColumnType.of("numeric", 20, 0);
      case Types.NUMERIC, Types.DECIMAL ->
          precision > 0 && precision <= MAX_PRECISION && scale >= 0 && scale <= precision
              ? ColumnType.of("numeric", precision, scale)
              : ColumnType.NUMERIC;
      case Types.REAL -> ColumnType.REAL;
      case Types.FLOAT, Types.DOUBLE -> ColumnType.DOUBLE;
      case Types.CHAR, Types.NCHAR -> sized("character", precision);
      case Types.VARCHAR, Types.NVARCHAR -> sized("character varying", precision);
      case Types.LONGVARCHAR, Types.LONGNVARCHAR, Types.CLOB, Types.NCLOB, Types.NULL ->
          ColumnType.TEXT;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> ColumnType.BYTEA;
      case Types.DATE -> ColumnType.DATE;
      case Types.TIME -> scale <= MAX_FRACTION ? ColumnType.TIME : null;
      case Types.TIMESTAMP -> scale <= MAX_FRACTION ? ColumnType.TIMESTAMP : null;
      case Types.TIMESTAMP_WITH_TIMEZONE -> scale <= MAX_FRACTION ? ColumnType.TIMESTAMPTZ : null;
      default -> null;
    };
  }

  private static ColumnType sized(String name, int length) {
    return length > 0 && length <= MAX_LENGTH ? ColumnType.of(name, length) : ColumnType.TEXT;
  }

  static @Nullable Object read(ResultSet row, int index, ColumnType type) throws SQLException {
    Object value =
        switch (type.kind()) {
          case BOOLEAN -> row.getBoolean(index);
          case SMALLINT, INTEGER, BIGINT -> row.getLong(index);
          case NUMERIC -> row.getBigDecimal(index);
          case REAL -> (double) row.getFloat(index);
          case DOUBLE -> row.getDouble(index);
          case TEXT -> RowSize.isUnbounded(type) ? longText(row, index) : row.getString(index);
          case OTHER, UUID -> row.getString(index);
          case BYTEA -> longBytes(row, index);
          case DATE -> row.getObject(index, LocalDate.class);
          case TIME -> row.getObject(index, LocalTime.class);
          case TIMESTAMP -> row.getObject(index, LocalDateTime.class);
          case TIMESTAMPTZ -> row.getObject(index, OffsetDateTime.class);
        };
    if (value == null || row.wasNull()) {
      return null;
    } else if (value instanceof OffsetDateTime time) {
      return time.toInstant();
    }
    return type.equals(ColumnType.UUID) ? UUID.fromString((String) value) : value;
  }

  private static @Nullable String longText(ResultSet row, int index) throws SQLException {
    try (Reader reader = row.getCharacterStream(index)) {
      if (reader == null) {
        return null;
      }
      StringBuilder text = new StringBuilder();
      char[] chunk = new char[CHUNK];
      for (int read = reader.read(chunk); read >= 0; read = reader.read(chunk)) {
        checkSize(text.length() + read);
        text.append(chunk, 0, read);
      }
      return text.toString();
    } catch (IOException e) {
      throw new SQLException(e.getMessage(), e);
    }
  }

  private static byte @Nullable [] longBytes(ResultSet row, int index) throws SQLException {
    try (InputStream stream = row.getBinaryStream(index)) {
      if (stream == null) {
        return null;
      }
      byte[] bytes = stream.readNBytes(RowSize.LIMIT + 1);
      checkSize(bytes.length);
      return bytes;
    } catch (IOException e) {
      throw new SQLException(e.getMessage(), e);
    }
  }

  private static void checkSize(int size) {
    if (size > RowSize.LIMIT) {
      throw RowSize.refusal(size);
    }
  }
}
