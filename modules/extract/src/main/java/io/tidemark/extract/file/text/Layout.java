package io.tidemark.extract.file.text;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.tidemark.model.pack.BatchWriter;

/**
 * How a CSV file is laid out.
 *
 * @param line of the header
 * @param padded whether spaces follow the separators, and so are no part of the values
 */
record Layout(char separator, long line, boolean padded) {
  /** A parser that leaves empty and ragged rows to its caller. */
  CsvReader.CsvReaderBuilder parser() {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .trimWhitespacesAroundQuotes(padded)
        .allowUnclosedQuote(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .maxBufferSize(BatchWriter.MAX_ROW_BYTES);
  }

  /** The same, for text whose quotes may be broken. */
  @SuppressWarnings("removal") // FastCSV has no other way past a title such as "Costs" of May.
  CsvReader.CsvReaderBuilder lenientParser() {
    return parser()
        .trimWhitespacesAroundQuotes(false)
        .allowUnclosedQuote(true)
        .allowExtraCharsAfterClosingQuote(true);
  }
}
