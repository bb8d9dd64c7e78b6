package io.tidemark.extract.file.text;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.tidemark.model.error.ErrorCode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the separator and the header of a CSV file. */
final class LayoutSearch {
  private static final String SEPARATORS = ",;\t|";
  private static final int RECORDS = 100;
  private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=([^\"\r\n])\"?[,;]*[\r\n]");

  private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d.,]*-?");

  private final Input input;
  private final Head head;
  private final Set<String> expected = new HashSet<>();

  /**
   * A line that may be the header.
   *
   * @param known how many of the expected names it has
   * @param fits whether it is as wide as the table below it
   */
  private record Candidate(Layout layout, int known, boolean fits, int width) {
    static final Comparator<Candidate> LIKELIHOOD =
        Comparator.comparingInt(Candidate::known)
            .thenComparing(Candidate::fits)
            .thenComparingInt(Candidate::width);
  }

  LayoutSearch(Input input, Head head, Collection<String> expectedNames) {
    this.input = input;
    this.head = head;
    expectedNames.forEach(name -> expected.add(Headings.fold(name)));
  }

  Layout find() {
    Matcher hint = EXCEL_HINT.matcher(head.text());
    boolean hinted = hint.lookingAt();
    String separators = input.format().separator().orElse(hinted ? hint.group(1) : SEPARATORS);
    int firstLine = hinted ? 2 : 1;
    Candidate best = new Candidate(new Layout(separators.charAt(0), firstLine, false), 0, false, 0);
    boolean tied = false;
    for (int i = 0; i < separators.length(); i++) {
      char separator = separators.charAt(i);
      if (i > 0 && head.text().indexOf(separator) < 0) {
        continue;
      }
      Candidate candidate = header(new Layout(separator, firstLine, false));
      if (isCertain(candidate.known())) {
        return candidate.layout();
      }
      int order = Candidate.LIKELIHOOD.compare(candidate, best);
      tied = order == 0 ? best.width() > 1 : order < 0 && tied;
      best = order > 0 ? candidate : best;
    }
    if (tied) {
      throw ErrorCode.BAD_DATA.because(
          input.place(best.layout().line()) + ": more than one separator fits this file.",
          "Name it in the source, as in separator: \";\"");
    }
    return best.layout();
  }

  // A single name may as well be a title.
  private boolean isCertain(int known) {
    return known > 1 && known == expected.size();
  }

  private Candidate header(Layout layout) {
    List<CsvRecord> records = new ArrayList<>();
    try {
      for (CsvRecord record : layout.lenientParser().ofCsvRecord(head.from(layout.line()))) {
        if (isCertain(known(record))) {
          checkNoRowsAbove(layout, record, records);
          return candidate(layout, record, true);
        } else if (width(record) > 0) {
          records.add(record);
        }
        if (records.size() == RECORDS) {
          break;
        }
      }
    } catch (CsvParseException e) {
      throw Limits.tooManyColumns(input.label());
    }
    if (!head.whole() && records.size() > 1) {
      records.remove(records.size() - 1);
    }
    int usual = usualWidth(records);
    Candidate best = new Candidate(layout, 0, false, 0);
    for (CsvRecord record : records) {
      Candidate next = candidate(layout, record, width(record) >= usual);
      // Among equals the first wins: those below it are data.
      if (best.width() == 0
          || next.known() > best.known()
          || (next.known() == best.known() && next.fits() && !best.fits())) {
        best = next;
      }
    }
    return best;
  }

  // As when a file was sorted with its header. Taken for a title, those rows would be lost.
  private void checkNoRowsAbove(Layout layout, CsvRecord header, List<CsvRecord> above) {
    long rows =
        above.stream()
            .filter(
                record ->
                    width(record) == width(header)
                        && record.getFields().stream().anyMatch(NUMBER.asMatchPredicate()))
            .count();
    if (rows > 1 && rows == above.size()) {
      throw ErrorCode.BAD_DATA.because(
          input.place(layout.line() - 1 + header.getStartingLineNumber())
              + ": this is the header, and what stands above it looks like rows.",
          "Move the header to the top, or remove the lines above it.");
    }
  }

  private Candidate candidate(Layout layout, CsvRecord record, boolean fits) {
    List<String> names = record.getFields();
    boolean padded =
        names.size() > 1
            && (names.stream().skip(1).allMatch(name -> name.isEmpty() || name.startsWith(" "))
                || names.stream().limit(names.size() - 1L).allMatch(name -> name.endsWith(" ")))
            && names.stream().anyMatch(name -> name.startsWith(" ") || name.endsWith(" "));
    long line = layout.line() - 1 + record.getStartingLineNumber();
    return new Candidate(
        new Layout(layout.separator(), line, padded), known(record), fits, width(record));
  }

  private int known(CsvRecord record) {
    Set<String> names = new HashSet<>();
    record.getFields().forEach(name -> names.add(Headings.fold(name)));
    names.retainAll(expected);
    return names.size();
  }

  private static int usualWidth(List<CsvRecord> records) {
    Map<Integer, Long> counts =
        records.stream().collect(Collectors.groupingBy(LayoutSearch::width, Collectors.counting()));
    return counts.entrySet().stream()
        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  /** Up to the last cell that holds anything, since spreadsheets pad titles with separators. */
  private static int width(CsvRecord record) {
    int width = record.getFieldCount();
    while (width > 0 && record.getField(width - 1).isBlank()) {
      width--;
    }
    return width;
  }
}
