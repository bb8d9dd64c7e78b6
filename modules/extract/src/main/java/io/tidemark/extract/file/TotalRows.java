package io.tidemark.extract.file;

import io.tidemark.extract.file.text.Cells;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Recognises the line of totals that reports end with, which would double every sum. */
final class TotalRows {
  private static final int LONGEST_LABEL = 16;
  private static final Pattern LABEL =
      Pattern.compile("(?i) *(totals?|sub-?total|grand total|sum|summe|gesamt|gesamtsumme):? *");
  private static final Pattern NUMBER = Pattern.compile("[-+(]?[\\d.,' \\u00A0\\u202F]+[-)]?");

  private TotalRows() {}

  /** Whether the row is such a label, and beside it only numbers and at least one blank. */
  static boolean isTotal(Cells cells, int width) {
    int first = 0;
    while (first < width && cells.isBlank(first)) {
      first++;
    }
    if (first == width || cells.end(first) - cells.start(first) > LONGEST_LABEL) {
      return false;
    }
    int initial = cells.bytes()[cells.start(first)] | 0x20;
    if ((initial != 't' && initial != 's' && initial != 'g')
        || !LABEL.matcher(cells.text(first)).matches()) {
      return false;
    }
    List<String> rest =
        IntStream.range(first + 1, width)
            .filter(cell -> !cells.isBlank(cell))
            .mapToObj(cells::text)
            .toList();
    return !rest.isEmpty()
        && rest.size() + 1 < width
        && rest.stream().allMatch(NUMBER.asMatchPredicate());
  }
}
