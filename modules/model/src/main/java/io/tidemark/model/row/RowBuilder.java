package io.tidemark.model.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Arrays;

/** Builds tuples field by field in a buffer that it reuses. */
public final class RowBuilder {
  private final Row row = new Row();
  private byte[] bytes = new byte[256];
  private int end = 2;
  private int fields;

  /** Forgets the fields added so far. */
  @CanIgnoreReturnValue
  public RowBuilder clear() {
    end = 2;
    fields = 0;
    return this;
  }

  @CanIgnoreReturnValue
  public RowBuilder addNull() {
    int at = field(0);
    Row.INT.set(bytes, at - 4, -1);
    return this;
  }

  @CanIgnoreReturnValue
  public RowBuilder addBoolean(boolean value) {
    int at = field(1);
    bytes[at] = (byte) (value ? 1 : 0);
    return this;
  }

  @CanIgnoreReturnValue
  public RowBuilder addShort(short value) {
    int at = field(2);
    Row.SHORT.set(bytes, at, value);
    return this;
  }

  @CanIgnoreReturnValue
  public RowBuilder addInt(int value) {
    int at = field(4);
    Row.INT.set(bytes, at, value);
    return this;
  }

  @CanIgnoreReturnValue
  public RowBuilder addLong(long value) {
    int at = field(8);
    Row.LONG.set(bytes, at, value);
    return this;
  }

  @CanIgnoreReturnValue
  public RowBuilder addBytes(byte[] value, int offset, int length) {
    int at = field(length);
    System.arraycopy(value, offset, bytes, at, length);
    return this;
  }

  @CanIgnoreReturnValue
  public RowBuilder addText(String value) {
    byte[] encoded = value.getBytes(UTF_8);
    return addBytes(encoded, 0, encoded.length);
  }

  /** Adds the fields {@code from} (inclusive) to {@code to} (exclusive) of another row. */
  @CanIgnoreReturnValue
  public RowBuilder addFields(Row other, int from, int to) {
    int length = other.fieldStart(to) - other.fieldStart(from);
    reserve(length);
    System.arraycopy(other.buffer(), other.fieldStart(from), bytes, end, length);
    end += length;
    fields += to - from;
    return this;
  }

  /** Adds the listed fields of another row. */
  @CanIgnoreReturnValue
  public RowBuilder addFields(Row other, int[] listed) {
    for (int field : listed) {
      addField(other, field);
    }
    return this;
  }

  @CanIgnoreReturnValue
  public RowBuilder addField(Row other, int field) {
    return addFields(other, field, field + 1);
  }

  /** The finished row, valid until the next field is added; that field starts a new row. */
  public Row build() {
    Row.SHORT.set(bytes, 0, (short) fields);
    clear();
    return row.moveTo(bytes, 0);
  }

  private int field(int length) {
    reserve(4 + length);
    Row.INT.set(bytes, end, length);
    fields++;
    end += 4 + length;
    return end - length;
  }

  private void reserve(int more) {
    if (end + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(end + more + 256, bytes.length * 3 / 2));
    }
  }
}
