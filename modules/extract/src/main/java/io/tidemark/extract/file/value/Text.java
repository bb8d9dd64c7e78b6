package io.tidemark.extract.file.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.extract.file.text.Cells;
import java.util.Locale;

/** A movable window on UTF-8 bytes, read from left to right. */
final class Text {
  private byte[] bytes = new byte[0];
  private int start;
  private int at;
  private int end;

  /** Moves to a cell, less the spaces around it. */
  void moveTo(Cells cells, int cell) {
    bytes = cells.bytes();
    start = cells.start(cell);
    end = cells.end(cell);
    while (start < end && isSpace(bytes[start])) {
      start++;
    }
    while (start < end && isSpace(bytes[end - 1])) {
      end--;
    }
    if (start < end && (bytes[start] < 0 || bytes[end - 1] < 0)) {
      bytes = CharMatcher.whitespace().trimFrom(toString()).getBytes(UTF_8);
      start = 0;
      end = bytes.length;
    }
    at = start;
  }

  int length() {
    return end - start;
  }

  int position() {
    return at - start;
  }

  void jumpTo(int position) {
    at = start + position;
  }

  boolean ended() {
    return at == end;
  }

  /** The next byte, or 0 at the end. */
  int peek() {
    return at < end ? bytes[at] : 0;
  }

  boolean atDigit() {
    return at < end && bytes[at] >= '0' && bytes[at] <= '9';
  }

  boolean atLetter() {
    return at < end && (bytes[at] < 0 || Character.isLetter(bytes[at]));
  }

  /** Passes the character if it is next. */
  @CanIgnoreReturnValue
  boolean take(char c) {
    boolean next = at < end && bytes[at] == c;
    at += next ? 1 : 0;
    return next;
  }

  /** Passes any of the characters, which are no digits, as often as they come. */
  void skip(String characters) {
    while (at < end && !atDigit() && characters.indexOf(bytes[at]) >= 0) {
      at++;
    }
  }

  /** Appends up to {@code most} digits to {@code value}. */
  long digits(long value, int most) {
    long result = value;
    for (int stop = at + Math.min(most, end - at); at < stop; at++) {
      int digit = bytes[at] - '0';
      if (digit < 0 || digit > 9) {
        break;
      }
      result = result * 10 + digit;
    }
    return result;
  }

  /** Passes a run of letters, and gives it in lower case. */
  String word() {
    int from = at;
    while (atLetter()) {
      at++;
    }
    return new String(bytes, from, at - from, UTF_8).toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return new String(bytes, start, end - start, UTF_8);
  }

  private static boolean isSpace(byte b) {
    return b == ' ' || b == '\t' || b == '\r' || b == '\n';
  }
}
