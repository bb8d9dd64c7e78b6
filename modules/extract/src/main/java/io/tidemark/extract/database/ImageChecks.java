package io.tidemark.extract.database;

import com.google.common.primitives.Ints;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pack.Fault;
import io.tidemark.model.pack.ImageSink;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowBuilder;
import io.tidemark.model.row.RowWords;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Signs;
import io.tidemark.model.row.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Checks the mode and the figures of a table's rows, and gives the figures their sign. */
final class ImageChecks {

  private final Layout layout;
  private final Shape shape;
  private final Signs signs;
  private final boolean quarantines;
  private final ColumnType.Kind[] kinds;
  private final int[] figures;
  private final RowBuilder builder = new RowBuilder();

  ImageChecks(Layout layout, boolean quarantines) {
    this.layout = layout;
    this.quarantines = quarantines;
    shape = layout.shape();
    signs = new Signs(shape);
    kinds =
        shape.columns().stream()
            .map(column -> column.type().kind())
            .toArray(ColumnType.Kind[]::new);
    figures = shape.indexesOf(shape.figures());
  }

  RecordMode mode(Row row, int field) {
    String letter = row.isNull(field) ? "" : row.text(field);
    return RecordMode.ofLetter(letter)
        .filter(layout.source().images()::contains)
        .orElseThrow(
            () ->
                ErrorCode.BAD_DATA.because(
                    "In %s, the record mode \"%s\" is not one of the source's images %s."
                        .formatted(place(row), RowWords.cut(letter), layout.source().images()),
                    "Correct the row, or declare its mode in \"images\"."));
  }

  void pass(RecordMode mode, Row row, ImageSink sink) {
    Fault fault = null;
    Row image = row;
    for (int figure : figures) {
      if (!Values.isSummable(kinds[figure], row, figure)) {
        fault = fault(row);
        image = withoutBadFigures(row);
        break;
      }
    }
    sink.accept(
        mode,
        layout.source().plainSigns() && mode.reversesSigns() ? signs.negated(image) : image,
        fault);
  }

  /** The fault of a row whose key an earlier row has. Throws where the stores do not quarantine. */
  Fault repeatedKey(Row row) {
    if (!quarantines) {
      throw ErrorCode.BAD_DATA.because(
          "Source \"%s\" has more than one row with the key %s.".formatted(layout.name(), key(row)),
          "Mend the rows, or give it a \"key\" that tells them apart, and load again.");
    }
    return new Fault(place(row), "another row has the same key.", Map.of());
  }

  private Fault fault(Row row) {
    Map<String, String> texts = new LinkedHashMap<>();
    IntStream.of(figures)
        .filter(field -> !Values.isSummable(kinds[field], row, field))
        .forEach(
            field -> {
              Column column = shape.columns().get(field);
              texts.put(column.name(), RowWords.value(column, row, field));
            });
    Map.Entry<String, String> first = texts.entrySet().iterator().next();
    String cause =
        "figure \"%s\" is %s, which cannot be summed".formatted(first.getKey(), first.getValue());
    if (!quarantines) {
      throw ErrorCode.BAD_DATA.because(
          "In " + place(row) + ", " + cause + ".",
          "Correct the row at the source, or give its stores on_error: quarantine.");
    }
    return new Fault(place(row), cause, texts);
  }

  private Row withoutBadFigures(Row row) {
    for (int field = 0; field < kinds.length; field++) {
      if (Ints.contains(figures, field) && !Values.isSummable(kinds[field], row, field)) {
        builder.addNull();
      } else {
        builder.addField(row, field);
      }
    }
    return builder.build();
  }

  private String place(Row row) {
    return "the row of source \"" + layout.name() + "\" with " + key(row);
  }

  private String key(Row row) {
    List<String> naming = shape.key().isEmpty() ? shape.names().subList(0, 1) : shape.key();
    return RowWords.fields(shape, naming, row);
  }
}
