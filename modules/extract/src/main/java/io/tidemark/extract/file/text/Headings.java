package io.tidemark.extract.file.text;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Matches the names in a file to those of a source. */
public final class Headings {
  private static final List<UnaryOperator<String>> EVER_LOOSER =
      List.of(name -> name, name -> name.toLowerCase(Locale.ROOT), Headings::fold);

  private Headings() {}

  /** For each wanted name its place among the headings, or -1. No heading serves two names. */
  public static int[] match(List<String> wanted, List<String> headings) {
    int[] places = new int[wanted.size()];
    Arrays.fill(places, -1);
    BitSet taken = new BitSet();
    for (UnaryOperator<String> spelling : EVER_LOOSER) {
      Map<String, Integer> free = new HashMap<>();
      for (int i = taken.nextClearBit(0); i < headings.size(); i = taken.nextClearBit(i + 1)) {
        free.putIfAbsent(spelling.apply(headings.get(i)), i);
      }
      for (int i = 0; i < places.length && !free.isEmpty(); i++) {
        Integer place = places[i] < 0 ? free.remove(spelling.apply(wanted.get(i))) : null;
        if (place != null) {
          places[i] = place;
          taken.set(place);
        }
      }
    }
    return places;
  }

  /** A name without its case, spacing and quotes: "Cost Center" is cost_center. */
  static String fold(String name) {
    StringBuilder folded = new StringBuilder();
    String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
    for (int i = 0; i < composed.length(); i++) {
      char c = composed.charAt(i);
      if (!isSpace(c) && c != '_' && c != '-' && c != '"') {
        folded.append(Character.toLowerCase(c));
      }
    }
    return folded.isEmpty() ? name.strip() : folded.toString();
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF';
  }
}
