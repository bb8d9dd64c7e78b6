package io.tidemark.cli.output;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.StringArrayHandler;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;

/** Prints CSV as a table. It is aligned page by page, so that any number of rows fits in memory. */
public final class CsvTable {
  private static final int PAGE_ROWS = 1000;
  private static final int WIDEST_CELL = 120;

  // The node has limited its rows already, and their text can be several times their size.
  private static final int LONGEST_ROW = 1 << 30;

  private CsvTable() {}

  /** Prints the header and at most {@code most} rows, and says whether those were all. */
  @CanIgnoreReturnValue
  public static boolean print(InputStream csv, Terminal terminal, long most) throws IOException {
    StringArrayHandler cells =
        StringArrayHandler.builder().maxRecordSize(LONGEST_ROW).maxFieldSize(LONGEST_ROW).build();
    try (CsvReader<String[]> reader =
        CsvReader.builder().skipEmptyLines(false).maxBufferSize(LONGEST_ROW).build(cells, csv)) {
      Iterator<String[]> rows = reader.iterator();
      Table table = new Table(rows.next());
      for (long count = 1; count <= most && rows.hasNext(); count++) {
        table.add(shortened(rows.next()));
        if (count % PAGE_ROWS == 0) {
          terminal.print(table);
          terminal.checkOutput();
        }
      }
      terminal.print(table);
      return !rows.hasNext();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static String[] shortened(String[] row) {
    for (int i = 0; i < row.length; i++) {
      if (row[i].codePointCount(0, row[i].length()) > WIDEST_CELL) {
        row[i] = row[i].substring(0, row[i].offsetByCodePoints(0, WIDEST_CELL)) + "...";
      }
    }
    return row;
  }
}
