package io.tidemark.extract.database.mariadb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tidemark.extract.database.Flaws;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Numerics;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowBuilder;
import io.tidemark.model.row.Values;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.List;
import java.util.UUID;

/**
 * Turns rows of the server's text protocol into PostgreSQL's binary form. Each value comes as its
 * length and then its spelling.
 */
final class TextRows {
  private static final int NULL = 251;
  private static final int SHORT_DECIMAL = 15;
  private static final long SECOND = 1_000_000;
  private static final long DAY = 86_400 * SECOND;
  private static final long NO_DATE = Long.MIN_VALUE;

  private final List<Column> columns;
  private final ColumnType.Kind[] kinds;
  private final Flaws flaws;
  private final RowBuilder row = new RowBuilder();
  private byte[] bytes = new byte[0];

  TextRows(List<Column> columns, Flaws flaws) {
    this.columns = columns;
    this.kinds =
        columns.stream().map(column -> column.type().kind()).toArray(ColumnType.Kind[]::new);
    this.flaws = flaws;
  }

  /** The row, valid until the next call. */
  Row decode(byte[] packet) {
    bytes = packet;
    int at = 0;
    for (int field = 0; field < kinds.length; field++) {
      int length = packet[at++] & 0xFF;
      if (length == NULL) {
        row.addNull();
        continue;
      } else if (length > NULL) {
        int width = length == 252 ? 2 : length == 253 ? 3 : 8;
        length = 0;
        for (int i = width - 1; i >= 0; i--) {
          length = length << 8 | (packet[at + i] & 0xFF);
        }
        at += width;
      }
      add(field, at, at + length);
      at += length;
    }
    return row.build();
  }

  private void add(int field, int from, int to) {
    switch (kinds[field]) {
      case BOOLEAN -> row.addBoolean(bytes[from] != '0' && bytes[from] != 0);
      case SMALLINT -> row.addShort((short) unscaled(from, to));
      case INTEGER -> row.addInt((int) unscaled(from, to));
      case BIGINT -> row.addLong(unscaled(from, to));
      case NUMERIC -> addDecimal(from, to);
      case REAL, DOUBLE -> Values.add(row, kinds[field], Double.valueOf(ascii(from, to)));
      case TEXT -> addText(field, from, to);
      case BYTEA -> row.addBytes(bytes, from, to - from);
      case DATE, TIMESTAMP, TIMESTAMPTZ -> addMoment(field, from, to);
      case UUID -> Values.add(row, kinds[field], UUID.fromString(ascii(from, to)));
      case TIME, OTHER -> {
        if (columns.get(field).type().equals(MariaDbTypes.INTERVAL)) {
          addInterval(from, to);
        } else {
          addText(field, from, to);
        }
      }
    }
  }

  private void addDecimal(int from, int to) {
    if (to - from > SHORT_DECIMAL) {
      Numerics.add(row, new BigDecimal(ascii(from, to)));
    } else {
      int point = find('.', from, to);
      Numerics.add(row, unscaled(from, to), point == to ? 0 : to - point - 1);
    }
  }

  private void addText(int field, int from, int to) {
    for (int i = from; i < to; i++) {
      // These servers take the halves of surrogate pairs for characters, and PostgreSQL does not.
      if (bytes[i] == 0 || (bytes[i] == (byte) 0xED && i + 1 < to && (bytes[i + 1] & 0x20) != 0)) {
        String text = new String(bytes, from, to - from, UTF_8);
        if (bytes[i] == 0) {
          flaws.nulByte(columns.get(field), text);
        } else {
          flaws.badValue(columns.get(field), text, "is not UTF-8");
        }
        row.addNull();
        return;
      }
    }
    row.addBytes(bytes, from, to - from);
  }

  /** Reads 2026-01-31, with 23:59:59.123456 after it or not. */
  private void addMoment(int field, int from, int to) {
    long days =
        days(unscaled(from, from + 4), unscaled(from + 5, from + 7), unscaled(from + 8, from + 10));
    if (days == NO_DATE) {
      flaws.zeroDate(columns.get(field));
      row.addNull();
    } else if (kinds[field] == ColumnType.Kind.DATE) {
      row.addInt((int) days);
    } else {
      row.addLong(days * DAY + (to > from + 11 ? micros(from + 11, to) : 0));
    }
  }

  private void addInterval(int from, int to) {
    long micros = bytes[from] == '-' ? -micros(from + 1, to) : micros(from, to);
    // The microseconds, then no days and no months.
    row.addBytes(ByteBuffer.allocate(16).putLong(micros).array(), 0, 16);
  }

  private static long days(long year, long month, long day) {
    boolean exists =
        year > 0 && month > 0 && day > 0 && day <= Month.of((int) month).length(Year.isLeap(year));
    return exists ? Values.days(LocalDate.of((int) year, (int) month, (int) day)) : NO_DATE;
  }

  /** Reads 23:59:59.123456, whose hours may have three digits and whose fraction any number. */
  private long micros(int from, int to) {
    int colon = find(':', from, to);
    long seconds =
        unscaled(from, colon) * 3600
            + unscaled(colon + 1, colon + 3) * 60
            + unscaled(colon + 4, colon + 6);
    long fraction = 0;
    for (int i = colon + 7; i < colon + 13; i++) {
      fraction = fraction * 10 + (i < to ? bytes[i] - '0' : 0);
    }
    return seconds * SECOND + fraction;
  }

  /** The digits of a number, with its sign and without its point. */
  private long unscaled(int from, int to) {
    long value = 0;
    for (int i = from; i < to; i++) {
      if (bytes[i] >= '0') {
        value = value * 10 + (bytes[i] - '0');
      }
    }
    return bytes[from] == '-' ? -value : value;
  }

  private int find(char wanted, int from, int to) {
    int at = from;
    while (at < to && bytes[at] != wanted) {
      at++;
    }
    return at;
  }

  private String ascii(int from, int to) {
    return new String(bytes, from, to - from, ISO_8859_1);
  }
}
