package io.tidemark.model.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A movable window on one tuple in PostgreSQL's binary COPY form: a 16-bit count of fields, then a
 * 32-bit length (-1 for NULL) and the bytes of each. It copies and decodes nothing, so it is valid
 * only until its owner moves it.
 */
public final class Row {
  static final VarHandle SHORT =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
  static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private byte[] bytes = new byte[0];
  private int fields;
  // Where each field's length word starts, and last where the tuple ends.
  private int[] starts = new int[32];

  /** Moves this window to the tuple that starts at {@code offset}. */
  @CanIgnoreReturnValue
  public Row moveTo(byte[] buffer, int offset) {
    bytes = buffer;
    fields = (short) SHORT.get(buffer, offset);
    if (fields >= starts.length) {
      starts = new int[fields + 1];
    }
    int at = offset + 2;
    for (int field = 0; field < fields; field++) {
      starts[field] = at;
      at += 4 + Math.max(0, (int) INT.get(buffer, at));
    }
    starts[fields] = at;
    return this;
  }

  public int fields() {
    return fields;
  }

  public byte[] buffer() {
    return bytes;
  }

  /** Where the tuple starts in the buffer. */
  public int start() {
    return starts[0] - 2;
  }

  public int end() {
    return starts[fields];
  }

  /** Where a field's length word starts. One past the last field gives the tuple's end. */
  public int fieldStart(int field) {
    return starts[field];
  }

  /** Where a field's value starts. */
  public int offset(int field) {
    return starts[field] + 4;
  }

  /** The number of bytes in a field's value, or -1 for NULL. */
  public int length(int field) {
    return (int) INT.get(bytes, starts[field]);
  }

  public boolean isNull(int field) {
    return length(field) < 0;
  }

  /** A field that is a big-endian integer of any width: booleans, dates and timestamps too. */
  public long integer(int field) {
    int at = offset(field);
    return switch (length(field)) {
      case 1 -> bytes[at];
      case 2 -> (short) SHORT.get(bytes, at);
      case 4 -> (int) INT.get(bytes, at);
      case 8 -> (long) LONG.get(bytes, at);
      default -> throw new IllegalArgumentException("field " + field + " is no integer");
    };
  }

  public String text(int field) {
    return new String(bytes, offset(field), length(field), UTF_8);
  }

  /** A row with its own bytes, which stays valid. */
  public Row copy() {
    return new Row().moveTo(bytes(), 0);
  }

  /** A copy of the tuple. */
  public byte[] bytes() {
    return Arrays.copyOfRange(bytes, start(), end());
  }

  /** Whether a field has the same bytes in another row. */
  public boolean equalsIn(int field, Row other) {
    return Arrays.equals(
        bytes,
        starts[field],
        starts[field + 1],
        other.bytes,
        other.starts[field],
        other.starts[field + 1]);
  }
}
