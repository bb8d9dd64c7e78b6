package io.tidemark.extract.file.text;

import java.io.Closeable;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.util.Collection;
import java.util.List;

/** The records of CSV or JSON Lines, one at a time. */
public interface Records extends Closeable {
  /** Finds out which form the input has. */
  static Records open(Input input, Collection<String> expected) throws IOException {
    Reader reader = input.open();
    try {
      Head head = Head.of(reader);
      PushbackReader whole = new PushbackReader(reader, head.text().length() + 1);
      if (head.isJson()) {
        whole.unread(head.text().toCharArray());
        return new JsonRecords(input, whole);
      }
      Layout layout = new LayoutSearch(input, head, expected).find();
      whole.unread(head.from(layout.line()).toCharArray());
      return new CsvRecords(input, whole, layout);
    } catch (IOException | RuntimeException e) {
      reader.close();
      throw e;
    }
  }

  /** The name of each cell, which may be empty. In JSON, the list grows as members are met. */
  List<String> names();

  /** Whether one header names the cells of all records, as opposed to each record its own. */
  boolean hasHeader();

  /** Whether 1.234 is a decimal number unless the file shows otherwise. */
  boolean impliesDecimalPoint();

  /** Moves to the next record that is not empty. */
  boolean next() throws IOException;

  /** The current record; before the first, the header. It is always the same object. */
  Cells cells();
}
