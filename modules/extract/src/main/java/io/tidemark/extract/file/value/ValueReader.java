package io.tidemark.extract.file.value;

import io.tidemark.extract.file.text.Cells;
import io.tidemark.extract.file.text.Headings;
import io.tidemark.extract.file.text.Records;
import io.tidemark.model.definition.FileFormat;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.RowBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the cells of one input into the binary values of its columns. */
public final class ValueReader {
  private static final Set<String> NULLS = Set.of("null", "\\n");
  private static final Set<String> YES =
      Set.of("true", "t", "yes", "y", "1", "x", "on", "wahr", "ja");
  private static final Set<String> NO =
      Set.of("false", "f", "no", "n", "0", "off", "falsch", "nein");

  /** Opens the input again, to look ahead for what settles an ambiguous value. */
  public interface Reopening {
    Records open() throws IOException;
  }

  private final List<Column> columns;
  private final ColumnType.Kind[] kinds;
  private final DateFormat dateFormat;
  private final Convention mark;
  private final Convention order;
  private final NumberReader numbers;
  private final DateReader dates;
  private final Text text = new Text();
  private long zeroDates;

  public ValueReader(List<Column> columns, FileFormat format, Records records, Reopening again) {
    this.columns = columns;
    kinds = columns.stream().map(column -> column.type().kind()).toArray(ColumnType.Kind[]::new);
    dateFormat = DateFormat.of(format);
    int decimal =
        format
            .decimal()
            .map(c -> c.equals(",") ? NumberReader.COMMA : NumberReader.POINT)
            .orElse(Convention.NONE);
    Convention.LookAhead ahead = (convention, enough) -> lookAhead(again, convention, enough);
    Supplier<String> place = records.cells()::place;
    mark = new Convention(NumberReader.QUESTION, decimal, kinds.length, ahead, place);
    order = new Convention(DateReader.QUESTION, dateFormat.spelling(), kinds.length, ahead, place);
    numbers = new NumberReader(mark, records.impliesDecimalPoint());
    dates = new DateReader(order, dateFormat);
  }

  /** Shares the conventions, but not the value that is being read. */
  private ValueReader(ValueReader waiting) {
    columns = waiting.columns;
    kinds = waiting.kinds;
    dateFormat = waiting.dateFormat;
    mark = waiting.mark;
    order = waiting.order;
    numbers = waiting.numbers;
    dates = new DateReader(order, dateFormat);
  }

  /** Refuses a {@code date_format} that cannot be followed. */
  public static void check(FileFormat format) {
    DateFormat.of(format);
  }

  /** Reads the usual spellings of yes and no; empty for any other text. */
  public static Optional<Boolean> truth(String text) {
    String word = text.strip().toLowerCase(Locale.ROOT);
    return YES.contains(word)
        ? Optional.of(true)
        : NO.contains(word) ? Optional.of(false) : Optional.empty();
  }

  /** How many dates such as 00000000 were read as NULL. */
  public long zeroDates() {
    return zeroDates;
  }

  /** Adds one field to the row, unless it throws. */
  public void add(Cells cells, int cell, int column, RowBuilder row) throws BadValue {
    Cells.Form form = cells.form(cell);
    if (form == Cells.Form.ABSENT
        || (form == Cells.Form.BARE && cells.start(cell) == cells.end(cell))) {
      row.addNull();
      return;
    } else if (cells.hasNul() && cells.text(cell).indexOf(0) >= 0) {
      throw new BadValue("holds a NUL byte");
    } else if (kinds[column] == ColumnType.Kind.TEXT) {
      row.addBytes(cells.bytes(), cells.start(cell), cells.end(cell) - cells.start(cell));
      return;
    }
    text.moveTo(cells, cell);
    if (saysNull()) {
      row.addNull();
      return;
    }
    boolean json = form == Cells.Form.NUMBER;
    switch (kinds[column]) {
      case BIGINT -> numbers.add(text, json, column, columns.get(column).type(), true, row);
      case NUMERIC -> numbers.add(text, json, column, columns.get(column).type(), false, row);
      case DATE, TIMESTAMP, TIMESTAMPTZ -> addMoment(column, row);
      case BOOLEAN ->
          row.addBoolean(
              truth(text.toString()).orElseThrow(() -> new BadValue("is neither true nor false")));
      default -> throw new IllegalStateException("files have no type " + kinds[column]);
    }
  }

  private boolean saysNull() {
    return text.length() == 0
        || (text.length() <= 4
            && !text.atDigit()
            && NULLS.contains(text.toString().toLowerCase(Locale.ROOT)));
  }

  private void addMoment(int column, RowBuilder row) throws BadValue {
    int days = dates.read(text, column);
    long time = text.ended() ? 0 : TimeReader.timeOfDay(text);
    long offset = text.ended() ? 0 : TimeReader.offset(text);
    if (days == DateReader.ZERO) {
      zeroDates++;
      row.addNull();
    } else if (kinds[column] == ColumnType.Kind.DATE) {
      if (time != 0) {
        throw new BadValue("has a time of day, which only the type timestamp keeps");
      }
      row.addInt(days);
    } else if (kinds[column] == ColumnType.Kind.TIMESTAMP && offset != 0) {
      throw new BadValue("has an offset, which only the type timestamptz heeds");
    } else {
      row.addLong(days * TimeReader.DAY + time - offset);
    }
  }

  private void lookAhead(Reopening again, Convention convention, BooleanSupplier enough) {
    ValueReader scout = new ValueReader(this);
    List<String> names = columns.stream().map(Column::name).toList();
    RowBuilder unused = new RowBuilder();
    int[] places = new int[0];
    int headings = -1;
    try (Records records = again.open()) {
      while (!enough.getAsBoolean() && records.next()) {
        if (headings != records.names().size()) {
          headings = records.names().size();
          places = Headings.match(names, records.names());
        }
        for (int column = 0; column < kinds.length; column++) {
          if (conventionOf(kinds[column]) == convention) {
            scout.tryValue(records.cells(), places[column], column, unused.clear());
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private @Nullable Convention conventionOf(ColumnType.Kind kind) {
    return switch (kind) {
      case BIGINT, NUMERIC -> mark;
      case DATE, TIMESTAMP, TIMESTAMPTZ -> order;
      default -> null;
    };
  }

  private void tryValue(Cells cells, int cell, int column, RowBuilder row) {
    try {
      add(cells, cell, column, row);
    } catch (BadValue e) {
      // The reading proper reports it when it gets there.
    }
  }
}
