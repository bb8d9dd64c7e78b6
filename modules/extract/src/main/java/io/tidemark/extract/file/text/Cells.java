package io.tidemark.extract.file.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tidemark.model.pack.BatchWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The cells of one record as UTF-8, in a buffer that the next record reuses. */
public final class Cells {
  /** How a cell was written. */
  public enum Form {
    /** Not written at all. */
    ABSENT,
    /** Without quotes, so that an empty one is NULL. */
    BARE,
    QUOTED,
    /** A JSON number, whose point is a decimal point whatever the rest of the file does. */
    NUMBER
  }

  private final Input input;
  private byte[] bytes = new byte[256];
  private int[] starts = new int[16];
  private int[] ends = new int[16];
  private Form[] forms = new Form[16];
  private int count;
  private int length;
  private long line;
  private boolean hasNul;
  private @Nullable String defect;

  Cells(Input input) {
    this.input = input;
  }

  public int count() {
    return count;
  }

  /** The line on which the record starts, from 1. */
  public long line() {
    return line;
  }

  public String place() {
    return input.place(line);
  }

  public byte[] bytes() {
    return bytes;
  }

  public int start(int cell) {
    return starts[cell];
  }

  public int end(int cell) {
    return ends[cell];
  }

  public Form form(int cell) {
    return cell < 0 || cell >= count ? Form.ABSENT : forms[cell];
  }

  public String text(int cell) {
    return form(cell) == Form.ABSENT
        ? ""
        : new String(bytes, starts[cell], ends[cell] - starts[cell], UTF_8);
  }

  /** Whether the cell is absent, or holds nothing but spaces and tabs. */
  public boolean isBlank(int cell) {
    if (form(cell) != Form.ABSENT) {
      for (int at = starts[cell]; at < ends[cell]; at++) {
        if (bytes[at] != ' ' && bytes[at] != '\t') {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether any cell holds a NUL, which PostgreSQL's text cannot. */
  public boolean hasNul() {
    return hasNul;
  }

  /** What is wrong with the record as a whole, such as a quote that is cut off. */
  public @Nullable String defect() {
    return defect;
  }

  void damaged(String cause) {
    defect = cause;
  }

  void begin(long firstLine) {
    line = firstLine;
    count = 0;
    length = 0;
    hasNul = false;
    defect = null;
  }

  void set(int cell, char[] chars, int from, int to, Form form) {
    if (cell >= starts.length) {
      widen(cell);
    }
    while (count <= cell) {
      forms[count++] = Form.ABSENT;
    }
    forms[cell] = form;
    starts[cell] = length;
    reserve(to - from);
    byte[] target = bytes;
    int shift = length - from;
    // Stays below 0x80 while all is ASCII and none NUL, and costs no branch for each character.
    int bits = 0;
    for (int at = from; at < to; at++) {
      char c = chars[at];
      target[at + shift] = (byte) c;
      bits |= c | (char) (c - 1);
    }
    if (bits < 0x80) {
      length = to + shift;
    } else {
      encode(chars, from, to);
    }
    ends[cell] = length;
  }

  // In slices, so that a cell of many megabytes is not held twice more.
  private void encode(char[] chars, int from, int to) {
    for (int at = from; at < to; ) {
      int start = at;
      while (at < to && at - start < 4096) {
        int point = Character.codePointAt(chars, at, to);
        if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
          throw input.undecodable(line);
        }
        hasNul |= point == 0;
        at += Character.charCount(point);
      }
      byte[] encoded = new String(chars, start, at - start).getBytes(UTF_8);
      reserve(encoded.length);
      System.arraycopy(encoded, 0, bytes, length, encoded.length);
      length += encoded.length;
    }
  }

  private void widen(int cell) {
    // One more than the limit, for a separator at the end of the line.
    if (cell > Limits.COLUMNS) {
      throw Limits.tooManyColumns(place());
    }
    int size = Math.min(cell * 2, Limits.COLUMNS + 1);
    starts = Arrays.copyOf(starts, size);
    ends = Arrays.copyOf(ends, size);
    forms = Arrays.copyOf(forms, size);
  }

  private void reserve(int more) {
    if (length + more > bytes.length) {
      if (length + more > BatchWriter.MAX_ROW_BYTES) {
        throw Limits.rowTooLarge(place());
      }
      int size = Math.max(length + more, bytes.length * 2);
      bytes = Arrays.copyOf(bytes, Math.min(size, BatchWriter.MAX_ROW_BYTES));
    }
  }
}
