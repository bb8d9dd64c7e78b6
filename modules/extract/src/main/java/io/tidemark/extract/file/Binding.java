package io.tidemark.extract.file;

import io.tidemark.extract.file.text.Cells;
import io.tidemark.extract.file.text.Headings;
import io.tidemark.extract.file.text.Records;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.row.Names;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Shape;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Which cell of an input holds each column, and whether the input has the columns it must. */
final class Binding {
  private final Structure structure;
  private final Shape shape;
  private final Records records;
  private final BitSet used = new BitSet();
  private int[] places = new int[0];
  private int headings = -1;
  private int width;
  private Optional<String> missing = Optional.empty();

  Binding(Structure structure, Shape shape, Records records) {
    this.structure = structure;
    this.shape = shape;
    this.records = records;
    refresh();
  }

  /** Takes in the names that are new since the last record. */
  void refresh() {
    List<String> names = records.names();
    if (names.size() == headings) {
      return;
    }
    headings = names.size();
    places = structure.places(shape.columns(), names);
    used.clear();
    Arrays.stream(places).filter(place -> place >= 0).forEach(used::set);
    width = used.length();
    missing = firstMissing(structure.required(), names);
    if (records.hasHeader() && headings > 0) {
      boolean mayOnlyDelete =
          structure.definition().images().contains(RecordMode.DELETE) && modeCell() >= 0;
      Optional<String> lacking = mayOnlyDelete ? firstMissing(shape.key(), names) : missing;
      if (lacking.isPresent()) {
        throw lacks(records.cells().place(), lacking.get(), names);
      }
    }
    for (int place = used.nextClearBit(0); place < headings; place = used.nextClearBit(place + 1)) {
      String name = names.get(place);
      if (!name.isEmpty()) {
        throw ErrorCode.BAD_DATA.because(
            records.cells().place() + ": the source has no field \"" + name + "\".",
            Names.suggestion(name, shape.names()) + " Or declare it under \"fields\".");
      }
    }
  }

  int cell(int column) {
    return places[column];
  }

  int modeCell() {
    return places[places.length - 1];
  }

  /** How many cells a whole row has. */
  int width() {
    return width;
  }

  /** The first cell that holds a value and belongs to no column, or -1. */
  int strayCell(Cells cells) {
    for (int cell = used.nextClearBit(0);
        cell < cells.count();
        cell = used.nextClearBit(cell + 1)) {
      if (!cells.isBlank(cell)) {
        return cell;
      }
    }
    return -1;
  }

  /** Refuses an input that has not shown every required column so far. */
  void checkComplete(Supplier<String> place) {
    if (missing.isPresent()) {
      throw lacks(place.get(), missing.get(), records.names());
    }
  }

  static Optional<String> firstMissing(List<String> wanted, List<String> headings) {
    int[] found = Headings.match(wanted, headings);
    return IntStream.range(0, found.length)
        .filter(i -> found[i] < 0)
        .mapToObj(wanted::get)
        .findFirst();
  }

  static TidemarkException lacks(String place, String column, List<String> headings) {
    List<String> shown = headings.stream().limit(12).map(Excerpts::quote).toList();
    return ErrorCode.BAD_DATA.because(
        place
            + ": there is no column \""
            + column
            + "\", only "
            + String.join(", ", shown)
            + (headings.size() > shown.size() ? " and more." : "."),
        "Give it a header with that column, or correct the source's \"fields\", \"separator\" or \"encoding\".");
  }
}
