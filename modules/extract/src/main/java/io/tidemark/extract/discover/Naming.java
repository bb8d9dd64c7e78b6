package io.tidemark.extract.discover;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tidemark.model.configuration.ConfigurationReader;
import java.util.HashSet;
import java.util.Set;

/** Makes names that suit a source, a store and the store's table. */
final class Naming {
  private final Set<String> taken = new HashSet<>();

  /** The text itself, if it can be a name of at most that many bytes. */
  static String valid(String text, int bytes) {
    String name =
        ConfigurationReader.isName(text)
            ? text
            : text.replaceAll("[^\\p{L}\\p{N}_]+", "_").replaceAll("^_|_$", "");
    return name.isEmpty() ? "data" : cut(name, bytes);
  }

  static String cut(String text, int bytes) {
    String start = text;
    while (start.getBytes(UTF_8).length > bytes) {
      start = start.substring(0, start.offsetByCodePoints(start.length(), -1));
    }
    return start;
  }

  /** Takes the name, unless it was taken before. */
  boolean claim(String name) {
    return taken.add(name);
  }

  /** Takes the first of the wishes that is free, or else the last with a number. */
  String choose(int bytes, String... wishes) {
    for (String wish : wishes) {
      String name = valid(wish, bytes);
      if (claim(name)) {
        return name;
      }
    }
    String stem = valid(wishes[wishes.length - 1], bytes - 7);
    int number = 2;
    while (!claim(stem + "_" + number)) {
      number++;
    }
    return stem + "_" + number;
  }
}
