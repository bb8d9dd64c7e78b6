package io.tidemark.extract.file.text;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;

/** Takes FastCSV's fields into {@link Cells}, with no object for each. */
final class CellCollector extends CsvCallbackHandler<Cells> {
  private final Cells cells;
  private final long linesBefore;
  private final boolean trims;

  CellCollector(Cells cells, long firstLine, boolean trims) {
    this.cells = cells;
    this.linesBefore = firstLine - 1;
    this.trims = trims;
  }

  @Override
  protected void beginRecord(long line) {
    cells.begin(linesBefore + line);
  }

  @Override
  protected void addField(char[] chars, int offset, int length, boolean quoted) {
    int from = offset;
    int to = offset + length;
    if (trims && !quoted) {
      while (from < to && chars[from] == ' ') {
        from++;
      }
      while (from < to && chars[to - 1] == ' ') {
        to--;
      }
    }
    cells.set(cells.count(), chars, from, to, quoted ? Cells.Form.QUOTED : Cells.Form.BARE);
  }

  @Override
  protected void setComment(char[] chars, int offset, int length) {
    throw new IllegalStateException("comments are not switched on");
  }

  @Override
  protected void setEmpty() {}

  @Override
  protected RecordType getRecordType() {
    return cells.count() == 0 ? RecordType.EMPTY : RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return cells.count();
  }

  @Override
  protected Cells buildRecord() {
    return cells;
  }
}
