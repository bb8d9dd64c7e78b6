package io.tidemark.extract.file.text;

import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * The start of a text, from which its form is told.
 *
 * @param whole whether nothing follows
 */
record Head(String text, boolean whole) {
  private static final Pattern JSON = Pattern.compile("\\s*+(\\[\\s*+(]\\s*+$|\\{)|\\{\\s*+[\"}])");

  static Head of(Reader reader) throws IOException {
    char[] chars = new char[256];
    int length = 0;
    while (length < Limits.HEAD_CHARS) {
      if (length == chars.length) {
        chars = Arrays.copyOf(chars, length * 4);
      }
      int read = reader.read(chars, length, chars.length - length);
      if (read < 0) {
        return new Head(new String(chars, 0, length), true);
      }
      length += read;
    }
    return new Head(new String(chars, 0, length), false);
  }

  boolean isJson() {
    return JSON.matcher(text).lookingAt();
  }

  /** The text from the start of a line, counted from 1. */
  String from(long line) {
    int at = 0;
    for (long passed = 1; passed < line && at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '\n' || (c == '\r' && !text.startsWith("\n", at + 1))) {
        passed++;
      }
    }
    return text.substring(at);
  }
}
