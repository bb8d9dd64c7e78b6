package io.tidemark.extract.file;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.extract.file.text.Cells;
import io.tidemark.extract.file.text.Input;
import io.tidemark.extract.file.text.Limits;
import io.tidemark.extract.file.text.Records;
import io.tidemark.extract.file.value.BadValue;
import io.tidemark.extract.file.value.ValueReader;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.pack.BatchWriter;
import io.tidemark.model.pack.Fault;
import io.tidemark.model.pack.ImageSink;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowBuilder;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Values;
import java.io.IOException;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a file or a push as images of one shape. */
final class ImageReader {
  private final Structure structure;
  private final Shape shape;
  private final boolean quarantines;
  private final Optional<RecordMode> usualMode;
  private final boolean[] isKey;
  private final BitSet keptInDeletes = new BitSet();
  private final boolean hasNumbers;
  private final int flag;

  ImageReader(Structure structure, Shape shape, boolean quarantines) {
    this.structure = structure;
    this.shape = shape;
    this.quarantines = quarantines;
    usualMode = structure.usualMode();
    isKey = new boolean[shape.columns().size()];
    for (int column : shape.indexesOf(shape.key())) {
      isKey[column] = true;
      keptInDeletes.set(column);
    }
    structure
        .stampFields()
        .forEach(name -> keptInDeletes.set(shape.indexOf(Structure.resolve(name, shape.names()))));
    hasNumbers = shape.columns().stream().anyMatch(column -> column.type().isNumber());
    flag =
        structure
            .deleteFlag()
            .map(name -> shape.indexOf(Structure.resolve(name, shape.names())))
            .orElse(-1);
  }

  /** Returns how many dates such as 00000000 it read as NULL. */
  @CanIgnoreReturnValue
  long read(Input input, ImageSink sink) {
    List<String> expected = structure.required();
    return input.read(
        expected,
        records -> {
          ValueReader values =
              new ValueReader(
                  shape.columns(), input.format(), records, () -> Records.open(input, expected));
          new Pass(records, values).run(input, sink);
          return values.zeroDates();
        });
  }

  private final class Pass {
    private final Records records;
    private final Cells cells;
    private final ValueReader values;
    private final Binding binding;
    private final RowBuilder row = new RowBuilder();
    private final Supplier<String> place;
    private final Map<String, String> badTexts = new LinkedHashMap<>();
    private @Nullable String complaint;

    Pass(Records records, ValueReader values) {
      this.records = records;
      this.values = values;
      cells = records.cells();
      place = cells::place;
      binding = new Binding(structure, shape, records);
    }

    void run(Input input, ImageSink sink) throws IOException {
      boolean anyWholeRow = false;
      while (records.next()) {
        binding.refresh();
        RecordMode mode = mode();
        boolean keyOnly = mode == RecordMode.DELETE;
        checkForm(keyOnly);
        if (anyWholeRow
            && hasNumbers
            && records.hasHeader()
            && TotalRows.isTotal(cells, binding.width())) {
          throw ErrorCode.BAD_DATA.because(
              cells.place()
                  + ": this is a line of totals, which would count the rows above it twice.",
              "Save the file without it.");
        }
        anyWholeRow |= !keyOnly;
        Row image = image(keyOnly);
        if (image.end() - image.start() > BatchWriter.MAX_ROW_BYTES) {
          throw Limits.rowTooLarge(cells.place());
        }
        sink.accept(mode, image, fault());
      }
      // Programs that push JSON leave out their nulls, and a misspelt member is refused anyway.
      if (anyWholeRow && structure.definition().origin() instanceof Origin.FileSet) {
        binding.checkComplete(input::label);
      }
    }

    private Row image(boolean keyOnly) {
      for (int column = 0; column < isKey.length; column++) {
        try {
          values.add(
              cells,
              keyOnly && !keptInDeletes.get(column) ? -1 : binding.cell(column),
              column,
              row);
        } catch (BadValue e) {
          String text = cells.text(binding.cell(column));
          bad(
              column,
              text,
              "field \"" + name(column) + "\": " + Excerpts.quote(text) + " " + e.getMessage());
          row.addNull();
        }
      }
      return row.build();
    }

    private void checkForm(boolean keyOnly) {
      complaint = cells.defect();
      if (complaint != null) {
        badCell(cells.count() - 1, cells.text(cells.count() - 1));
      }
      if (records.hasHeader() && !keyOnly) {
        binding.checkComplete(place);
      }
      if (!records.hasHeader() || cells.count() < binding.width()) {
        for (int column = 0; column < isKey.length; column++) {
          int cell = binding.cell(column);
          boolean needed = isKey[column] || (records.hasHeader() && !keyOnly && cell >= 0);
          if (needed && cells.form(cell) == Cells.Form.ABSENT) {
            bad(column, "", "the row ends without field \"" + name(column) + "\"");
          }
        }
      }
      int stray = binding.strayCell(cells);
      if (stray >= 0) {
        complaint =
            "cell "
                + (stray + 1)
                + ", "
                + Excerpts.quote(cells.text(stray))
                + ", has no name in the header; a value that holds the separator needs quotes";
        int last = binding.width() - 1;
        badCell(
            last,
            IntStream.range(Math.min(last, stray), cells.count())
                .mapToObj(cells::text)
                .collect(joining(",")));
      }
    }

    private RecordMode mode() {
      int cell = binding.modeCell();
      RecordMode mode;
      if (cells.form(cell) == Cells.Form.ABSENT) {
        mode =
            usualMode.orElseThrow(
                () -> undeclared("the row has no \"" + structure.modeField() + "\""));
      } else {
        mode =
            cells.isBlank(cell)
                ? RecordMode.AFTER
                : RecordMode.ofLetter(cells.text(cell)).orElse(null);
        if (mode == null || !structure.definition().images().contains(mode)) {
          throw undeclared(
              "record mode "
                  + Excerpts.quote(cells.text(cell))
                  + (mode == null ? "" : " (" + mode + ")")
                  + " is not declared");
        }
      }
      return flag >= 0 && mode != RecordMode.BEFORE && isFlagged() ? RecordMode.DELETE : mode;
    }

    private boolean isFlagged() {
      Row value;
      try {
        values.add(cells, binding.cell(flag), flag, row);
        value = row.build();
      } catch (BadValue e) {
        // The row is then read whole, which reports the value.
        return false;
      }
      return DeleteFlag.isSet(Values.read(shape.columns().get(flag).type().kind(), value, 0));
    }

    private TidemarkException undeclared(String cause) {
      String modes =
          structure.definition().images().stream()
              .map(mode -> "\"" + mode.letter() + "\" (" + mode + ")")
              .collect(joining(", "));
      return ErrorCode.BAD_DATA.because(
          cells.place() + ": " + cause + ".",
          "Send one of "
              + modes
              + " in \""
              + structure.modeField()
              + "\", or add to the source's \"images\".");
    }

    private void badCell(int cell, String text) {
      for (int column = 0; column < isKey.length; column++) {
        if (binding.cell(column) == cell) {
          bad(column, text, "");
        }
      }
    }

    private void bad(int column, String text, String cause) {
      complaint = complaint == null ? cause : complaint;
      badTexts.putIfAbsent(name(column), text.replace('\0', '\u2400'));
    }

    private @Nullable Fault fault() {
      if (complaint == null) {
        return null;
      } else if (!quarantines) {
        throw ErrorCode.BAD_DATA.because(
            cells.place() + ": " + complaint + ".",
            "Nothing of it was taken. Correct the row or the field's type, or give the stores on_error: quarantine.");
      }
      Fault fault = new Fault(cells.place(), complaint, new LinkedHashMap<>(badTexts));
      badTexts.clear();
      return fault;
    }

    private String name(int column) {
      return shape.columns().get(column).name();
    }
  }
}
