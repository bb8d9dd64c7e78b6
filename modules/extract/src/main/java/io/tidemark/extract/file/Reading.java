package io.tidemark.extract.file;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.extract.Job;
import io.tidemark.extract.delta.Scope;
import io.tidemark.extract.delta.Selector;
import io.tidemark.extract.file.text.Headings;
import io.tidemark.extract.file.text.Input;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.definition.FileFormat;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.pack.ImageSink;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Observation;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Shape;
import io.tidemark.model.selection.Selection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** One attempt's reading of files, in the shape that they have together. */
final class Reading {
  private static final int ROWS_BETWEEN_CHECKS = 8192;
  private static final int MAX_NOTES = 20;

  private final Structure structure;
  private final FileFormat format;
  private final Job job;
  private final SourceDescription description;
  private final Set<String> notes = new LinkedHashSet<>();
  private long rowsRead;

  /** Adds to the known columns those that {@code files} bring. */
  Reading(Structure structure, SourceDescription known, Job job, List<FileVersion> files) {
    this.structure = structure;
    this.job = job;
    format = ((Origin.FileSet) structure.definition().origin()).format();
    List<Column> columns = known.shape().columns();
    for (FileVersion file : files) {
      job.cancellation().check();
      columns =
          structure.extended(
              columns, file.read(format, input -> headings(input, structure, Long.MAX_VALUE)));
    }
    description =
        columns.size() == known.shape().columns().size()
            ? known
            : new SourceDescription(structure.shape(columns), known.sees(), known.notes());
  }

  /** The names in a header, or those of the members of up to {@code lines} JSON objects. */
  static List<String> headings(Input input, Structure structure, long lines) {
    return input.read(
        structure.required(),
        records -> {
          long read = 0;
          while (!records.hasHeader() && read < lines && records.next()) {
            read++;
          }
          return records.names();
        });
  }

  SourceDescription description() {
    return description;
  }

  Shape shape() {
    return description.shape();
  }

  void note(String note) {
    notes.add(note);
  }

  /** With the latest notes on the files added. */
  Observation observation(Observation seen) {
    List<String> latest = notes.stream().skip(Math.max(0, notes.size() - MAX_NOTES)).toList();
    return new Observation(seen.guarantee(), seen.heldBy(), seen.floorTime(), latest);
  }

  Content nothing() {
    return Content.changes(Batch.EMPTY, shape(), Content.Keys.REPEATED);
  }

  /** Writes what {@code files} hands to its sink, as far as it is in the scope. */
  Content write(Scope scope, Optional<Selection> replaces, Consumer<ImageSink> files) {
    return write(scope, replaces, files, coming -> {});
  }

  /** Tells {@code coming} first what the content will be. */
  Content write(
      Scope scope,
      Optional<Selection> replaces,
      Consumer<ImageSink> files,
      Consumer<Content> coming) {
    RequestWriter writer = new RequestWriter(structure.definition(), shape(), job.packages());
    coming.accept(writer.coming(replaces));
    try (Selector selector =
        new Selector(structure.definition(), shape(), scope, job.audience().counts(), writer)) {
      files.accept(selector);
      selector.flush();
    }
    return writer.finish(replaces);
  }

  /** The first value of a column that starts as a year does, as it is written. */
  Optional<String> sample(List<FileVersion> files, Column column) {
    return files.stream()
        .flatMap(file -> file.read(format, input -> sample(input, column)).stream())
        .findFirst();
  }

  private Optional<String> sample(Input input, Column column) {
    return input.read(
        structure.required(),
        records -> {
          while (records.next()) {
            String text =
                records
                    .cells()
                    .text(Headings.match(List.of(column.name()), records.names())[0])
                    .strip();
            if (text.length() >= 4 && text.charAt(0) > '0' && text.charAt(0) <= '9') {
              return Optional.of(text);
            }
          }
          return Optional.empty();
        });
  }

  /** Refuses a file that has not even a header, as an export that failed may leave behind. */
  void checkNotBlank(FileVersion file) {
    if (file.read(format, input -> headings(input, structure, 1)).isEmpty()) {
      throw ErrorCode.BAD_DATA.because(
          file.name() + " is blank, and would take the place of rows.",
          "Remove it, or give it a header if there really are no rows.");
    }
  }

  /** Digests a file's rows, and the first {@code openingCount} on their own. */
  RowsDigest digest(FileVersion file, long openingCount) {
    return read(file, openingCount, (mode, row, fault) -> {});
  }

  void read(List<FileVersion> files, ImageSink sink) {
    files.forEach(file -> read(file, 0, sink));
  }

  /** The columns in the header of the first file with rows, or all where it lacks declared ones. */
  List<Column> earliestColumns(List<FileVersion> files) {
    List<Column> columns = shape().columns();
    List<String> header =
        files.stream()
            .flatMap(file -> file.read(format, this::headerAboveRows).stream())
            .findFirst()
            .orElse(List.of());
    if (header.isEmpty() || Binding.firstMissing(structure.required(), header).isPresent()) {
      return columns;
    }
    int[] places = structure.places(columns, header);
    return IntStream.range(0, columns.size())
        .filter(i -> places[i] >= 0)
        .mapToObj(columns::get)
        .toList();
  }

  private Optional<List<String>> headerAboveRows(Input input) {
    return input.read(
        structure.required(),
        records ->
            records.next()
                ? Optional.of(records.hasHeader() ? records.names() : List.<String>of())
                : Optional.empty());
  }

  /** Hands on a file's rows. Digests them, and the first {@code openingCount} on their own. */
  @CanIgnoreReturnValue
  RowsDigest read(FileVersion file, long openingCount, ImageSink sink) {
    return read(file, openingCount, 0, sink);
  }

  /** Hands the rows after the first {@code passOver} to the sink. */
  void readAfter(FileVersion file, long passOver, ImageSink sink) {
    read(file, 0, passOver, sink);
  }

  @CanIgnoreReturnValue
  private RowsDigest read(FileVersion file, long openingCount, long passOver, ImageSink sink) {
    job.cancellation().check();
    RowsDigest digest = new RowsDigest(structure.definition(), shape(), openingCount);
    ImageReader reader = new ImageReader(structure, shape(), job.audience().quarantines());
    long first = rowsRead + passOver;
    ImageSink watched =
        (mode, row, fault) -> {
          digest.accept(mode, row, fault);
          if (rowsRead++ >= first) {
            sink.accept(mode, row, fault);
          }
          if (rowsRead % ROWS_BETWEEN_CHECKS == 0) {
            job.cancellation().check();
            job.progress().accept(rowsRead);
          }
        };
    long zeroDates = file.read(format, input -> reader.read(input, watched));
    if (zeroDates > 0) {
      note(
          file.name()
              + ": "
              + zeroDates
              + (zeroDates == 1 ? " date" : " dates")
              + " of all zeros read as NULL.");
    }
    return digest;
  }
}
