package io.tidemark.extract.file;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;

/** Users' text, made fit to stand in a message. */
final class Excerpts {
  private static final int LENGTH = 60;

  private Excerpts() {}

  static String quote(String text) {
    return '"'
        + CharMatcher.javaIsoControl().replaceFrom(Ascii.truncate(text, LENGTH, "..."), '?')
        + '"';
  }
}
