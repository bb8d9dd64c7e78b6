package io.tidemark.extract.file.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.CsvParseException;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The records below the header of a CSV file. */
final class CsvRecords implements Records {
  private static final CharMatcher SPACE = CharMatcher.whitespace().or(CharMatcher.is('\uFEFF'));
  private static final char DOS_END_OF_FILE = 0x1A;

  private final Input input;
  private final Reader reader;
  private final Layout layout;
  private final Cells cells;
  private final List<String> names = new ArrayList<>();
  private final byte[] firstName;
  private Iterator<Cells> records;

  /** The reader stands at the header. */
  CsvRecords(Input input, Reader reader, Layout layout) throws IOException {
    this.input = input;
    this.reader = reader;
    this.layout = layout;
    cells = new Cells(input);
    records =
        layout
            .parser()
            .build(new CellCollector(cells, layout.line(), layout.padded()), reader)
            .iterator();
    if (advance()) {
      readHeader();
    }
    firstName = cells.text(0).getBytes(UTF_8);
  }

  @Override
  public List<String> names() {
    return names;
  }

  @Override
  public boolean hasHeader() {
    return true;
  }

  @Override
  public boolean impliesDecimalPoint() {
    return layout.separator() == ',';
  }

  @Override
  public Cells cells() {
    return cells;
  }

  @Override
  public boolean next() throws IOException {
    while (advance()) {
      if (!repeatsHeader()) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  private void readHeader() {
    if (cells.hasNul()) {
      throw input.undecodable(cells.line());
    } else if (cells.defect() != null) {
      throw brokenQuote();
    }
    Set<String> seen = new HashSet<>();
    for (int cell = 0; cell < cells.count(); cell++) {
      String name = name(cell);
      if (!name.isEmpty() && !seen.add(name)) {
        throw ErrorCode.BAD_DATA.because(
            cells.place() + ": the header has \"" + name + "\" twice.",
            "Start the file with a header that gives each column a name of its own.");
      }
      names.add(name);
    }
  }

  private String name(int cell) {
    return SPACE.trimAndCollapseFrom(cells.text(cell), ' ');
  }

  // As in files that were joined, or printed in pages. In a single column it may be a value.
  private boolean repeatsHeader() {
    return names.size() > 1
        && cells.count() == names.size()
        && cells.end(0) - cells.start(0) >= firstName.length
        && Arrays.equals(
            cells.bytes(),
            cells.end(0) - firstName.length,
            cells.end(0),
            firstName,
            0,
            firstName.length)
        && IntStream.range(0, names.size()).allMatch(cell -> name(cell).equals(names.get(cell)));
  }

  private boolean advance() throws IOException {
    try {
      while (records.hasNext()) {
        if (!isEmpty(records.next())) {
          return true;
        }
      }
      return false;
    } catch (CsvParseException e) {
      Throwable cause = Throwables.getRootCause(e);
      if (e.getCause() instanceof TidemarkException known) {
        throw known;
      } else if (String.valueOf(cause.getMessage()).contains("maximum buffer size")) {
        throw Limits.rowTooLarge(cells.place());
      }
      readCutOffLine();
      return true;
    }
  }

  // Broken quotes hide where the next row starts, so only the last line can be set aside alone.
  private void readCutOffLine() throws IOException {
    long line = cells.line();
    String rest;
    try (BufferedReader again = new BufferedReader(input.open())) {
      for (long passed = 1; passed < line; passed++) {
        again.readLine();
      }
      Head tail = Head.of(again);
      rest = tail.text().stripTrailing();
      if (!tail.whole() || rest.lines().count() != 1) {
        throw brokenQuote();
      }
    }
    layout.lenientParser().ofSingleCsvRecord(new CellCollector(cells, line, layout.padded()), rest);
    cells.damaged("a quote is not closed where its value ends");
    records = Collections.emptyIterator();
  }

  private TidemarkException brokenQuote() {
    return ErrorCode.BAD_DATA.because(
        cells.place()
            + ": in cell "
            + (cells.count() + 1)
            + ", a quote is not closed where its value ends.",
        "Close it, and write a quote inside a quoted value twice.");
  }

  private static boolean isEmpty(Cells record) {
    for (int cell = 0; cell < record.count(); cell++) {
      if (!record.isBlank(cell)) {
        return record.count() == 1 && record.end(0) == 1 && record.bytes()[0] == DOS_END_OF_FILE;
      }
    }
    return true;
  }
}
