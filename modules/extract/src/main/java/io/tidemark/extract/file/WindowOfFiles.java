package io.tidemark.extract.file;

import io.tidemark.extract.Extraction;
import io.tidemark.extract.Job;
import io.tidemark.extract.delta.KeyLists;
import io.tidemark.extract.delta.Projection;
import io.tidemark.extract.delta.Scope;
import io.tidemark.extract.delta.Selector;
import io.tidemark.extract.delta.Windows;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.definition.Delta;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.fingerprint.KeyHasher;
import io.tidemark.model.pack.BatchWriter;
import io.tidemark.model.pack.ImageSink;
import io.tidemark.model.pointer.KeyList;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.pointer.WindowPointer;
import io.tidemark.model.pointer.WindowPointer.Span;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Observation;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowWords;
import io.tidemark.model.row.Shape;
import io.tidemark.model.selection.Selection;
import io.tidemark.model.selection.SelectionMatcher;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One attempt of a source whose files replace a selection of its rows. */
final class WindowOfFiles {
  private static final Observation GUARANTEE =
      Observation.of("each load replaces the selection with the rows that the files have in it");

  private final SourceDefinition definition;
  private final Job job;
  private final List<FileVersion> files;
  private final Reading reading;
  private final Shape shape;
  private final Windows windows;
  private final Selection select;
  private final LocalDate keyDate;
  private final List<Column> placing;
  private final Shape entries;
  private Optional<KeyList> keys = Optional.empty();

  WindowOfFiles(
      Structure structure,
      Delta.Replace replace,
      List<FileVersion> files,
      SourceDescription known,
      Job job) {
    this.job = job;
    this.files = files;
    definition = structure.definition();
    reading = new Reading(structure, known, job, files);
    files.forEach(reading::checkNotBlank);
    shape = reading.shape();
    windows =
        Windows.resolve(shape, replace, ZoneOffset.UTC, column -> reading.sample(files, column));
    select = definition.select().resolve(shape);
    keyDate = job.options().asOf().orElse(LocalDate.now(ZoneOffset.UTC));
    placing = windows.placing();
    entries = new Shape(placing, List.of(), List.of());
  }

  Extraction run() {
    UpdateMode mode = job.options().mode();
    Selection asked = job.options().select().resolve(shape);
    Optional<WindowPointer> old =
        job.pointer() instanceof WindowPointer set ? Optional.of(set) : Optional.empty();
    if (mode == UpdateMode.FULL) {
      List<Selection> covered = covered(old.map(WindowPointer::windows).orElse(List.of()));
      Content content =
          replace(
              asked,
              covered.stream().map(asked::and).toList(),
              covered,
              old.flatMap(WindowPointer::keys));
      Pointer pointer =
          old.<Pointer>map(was -> was.with(keys, Optional.empty())).orElse(new Pointer.Unset(true));
      return result(mode, asked, content, pointer, covered);
    } else if (!asked.isAll()) {
      throw ErrorCode.INVALID.because(
          "source \"" + definition.name() + "\" selects by its \"replace\".",
          "Use --select only with --mode full.");
    } else if (mode == UpdateMode.DELTA || (mode == UpdateMode.AUTO && old.isPresent())) {
      return delta(old.orElseThrow(() -> FileExtractor.noInit(definition)));
    }
    boolean withData = mode != UpdateMode.INIT_WITHOUT_DATA;
    List<Selection> covered = List.of(select);
    Content content =
        withData ? replace(Selection.ALL, covered, covered, Optional.empty()) : reading.nothing();
    return result(
        withData ? UpdateMode.INIT : mode,
        select,
        content,
        WindowPointer.ofInit(keyDate, keys),
        covered);
  }

  private Extraction delta(WindowPointer old) {
    Span span = Windows.due(old, keyDate, job.options());
    WindowPointer next = windows.after(old, span);
    Selection window = windows.over(span);
    Selection read = Windows.within(select, window);
    List<Selection> covered = covered(next.windows());
    Content content = replace(window, List.of(read), covered, old.keys());
    return result(UpdateMode.DELTA, read, content, next.with(keys, Optional.empty()), covered);
  }

  /** The selections of the init and of all windows since, whose rows belong in the stores. */
  private List<Selection> covered(List<Selection> replaced) {
    return Stream.concat(
            Stream.of(select), replaced.stream().map(window -> Windows.within(select, window)))
        .toList();
  }

  private Content replace(
      Selection replaced, List<Selection> read, List<Selection> covered, Optional<KeyList> old) {
    job.audience().checkCanReplace(replaced);
    Scope scope = new Scope(read, covered, true);
    if (shape.key().isEmpty() || placing.size() == shape.key().size()) {
      return reading.write(scope, Optional.of(replaced), this::readFiles);
    }
    RequestWriter writer = new RequestWriter(definition, shape, job.packages());
    BatchWriter list = new BatchWriter(job.packages());
    Projection entry = new Projection(shape.columns(), placing);
    ImageSink listing =
        (mode, row, fault) -> {
          writer.accept(mode, row, fault);
          list.add(RecordMode.NEW, entry.apply(row));
        };
    KeyHasher key = KeyHasher.leading(shape.keyColumns());
    Predicate<Row> wasInside =
        SelectionMatcher.of(replaced.only(entries.names()::contains), entries);
    try (Selector selector =
        new Selector(definition, shape, scope, job.audience().counts(), listing)) {
      forEach(old, wasInside, row -> selector.keys().addIfAbsent(key.of(row)));
      readFiles(selector);
      selector.flush();
      if (job.audience().counts()) {
        forEach(
            old,
            wasInside.negate().and(row -> selector.keys().contains(key.of(row))),
            this::refuseMove);
      }
      forEach(
          old, row -> !selector.keys().contains(key.of(row)), row -> list.add(RecordMode.NEW, row));
    }
    keys = Optional.of(new KeyList(placing, list.finish()));
    return writer.finish(Optional.of(replaced));
  }

  // The files need not hold the rest of the old period, so that cannot be replaced with them.
  private void refuseMove(Row entry) {
    String was = RowWords.fields(entries, entries.names(), entry);
    throw ErrorCode.REFUSED.because(
        "The row that had %s has moved into the replaced selection, and store \"%s\" would count it twice."
            .formatted(was, job.audience().countingStore().orElseThrow()),
        "Put a standard store in between. Or, if the files hold all rows, run: tidemark load "
            + definition.name()
            + " --mode full");
  }

  private void forEach(Optional<KeyList> list, Predicate<Row> wanted, Consumer<Row> action) {
    if (list.isPresent()) {
      KeyLists.read(
          job,
          list.get(),
          placing,
          row -> {
            if (wanted.test(row)) {
              action.accept(row);
            }
          });
    }
  }

  private Extraction result(
      UpdateMode mode, Selection read, Content content, Pointer pointer, List<Selection> covered) {
    Optional<Content> stock =
        job.wantsStock()
            ? Optional.of(
                reading.write(Scope.stock(covered), Optional.of(Selection.ALL), this::readFiles))
            : Optional.empty();
    return new Extraction(
        mode,
        FileExtractor.inWords(files, read),
        content,
        pointer,
        reading.description(),
        stock,
        List.of(),
        reading.observation(GUARANTEE),
        false);
  }

  private void readFiles(ImageSink sink) {
    reading.read(files, sink);
  }
}
