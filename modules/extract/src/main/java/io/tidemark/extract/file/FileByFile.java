package io.tidemark.extract.file;

import io.tidemark.extract.Extraction;
import io.tidemark.extract.Job;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pointer.FilePointer;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Observation;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.model.selection.Selection;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.Stream;

/** One attempt of a source whose new files are each a request. */
final class FileByFile {
  private static final String GUARANTEE = "each file is taken once, known by its name and content";

  private final Structure structure;
  private final String source;
  private final SourceDescription known;
  private final Job job;
  private final NavigableMap<String, Path> paths;
  private final Ledger ledger;
  private final boolean delivered;

  FileByFile(Structure structure, Folder folder, SourceDescription known, Job job) {
    this.structure = structure;
    this.known = known;
    this.job = job;
    source = structure.definition().name();
    paths = folder.list();
    ledger = new Ledger(job.receipts(), job.pointer());
    delivered = !job.pointer().equals(Pointer.NEW);
  }

  Extraction run() {
    UpdateMode mode = job.options().mode();
    boolean started = job.pointer() instanceof FilePointer;
    if (!job.options().select().isAll()) {
      throw ErrorCode.REFUSED.because(
          "source \"" + source + "\" takes files whole, so a load cannot select.",
          "Use the source's \"select\" key.");
    }
    return switch (mode) {
      case AUTO ->
          started
              ? next(UpdateMode.DELTA)
              : delivered ? all(UpdateMode.INIT) : next(UpdateMode.INIT);
      case DELTA -> {
        if (!started) {
          throw ErrorCode.REFUSED.because(
              "source \"" + source + "\" has had no init, so there is no delta.",
              "Run tidemark load " + source + " first.");
        }
        yield next(UpdateMode.DELTA);
      }
      case INIT, FULL -> all(mode);
      case INIT_WITHOUT_DATA -> markAll();
    };
  }

  private Extraction next(UpdateMode mode) {
    Iterator<FileVersion> waiting = versions().filter(file -> !ledger.knows(file)).iterator();
    if (!waiting.hasNext()) {
      Reading reading = new Reading(structure, known, job, List.of());
      return result(mode, "no new file", reading.nothing(), job.pointer(), reading, false);
    }
    FileVersion file = waiting.next();
    boolean more = waiting.hasNext();
    Reading reading = new Reading(structure, known, job, List.of(file));
    Intake intake = new Intake(source, job, ledger, reading);
    Content content =
        reading.write(selected(), !delivered, Optional.empty(), sink -> intake.take(file, sink));
    return result(
        mode,
        file.name(),
        content,
        ledger.pointer(file.name(), List.of(Selection.ALL)),
        reading,
        more);
  }

  private Extraction all(UpdateMode mode) {
    boolean replaces = delivered || mode == UpdateMode.FULL;
    if (replaces) {
      job.audience().checkCanReplace(Selection.ALL);
    }
    ledger.startOver();
    List<FileVersion> files = versions().toList();
    Reading reading = new Reading(structure, known, job, files);
    Intake intake = new Intake(source, job, ledger, reading);
    Content content =
        reading.write(
            selected(),
            true,
            replaces ? Optional.of(Selection.ALL) : Optional.empty(),
            sink -> files.forEach(file -> intake.take(file, sink)));
    String words = FileExtractor.inWords(files);
    boolean setsPointer = mode == UpdateMode.INIT || job.pointer() instanceof FilePointer;
    Pointer pointer =
        setsPointer ? ledger.pointer(words, List.of(Selection.ALL)) : new Pointer.Unset(true);
    return result(mode, words, content, pointer, reading, false);
  }

  private Extraction markAll() {
    List<FileVersion> files = versions().filter(file -> !ledger.knows(file)).toList();
    Reading reading = new Reading(structure, known, job, List.of());
    files.forEach(new Intake(source, job, ledger, reading)::mark);
    String words = FileExtractor.inWords(files);
    return result(
        UpdateMode.INIT_WITHOUT_DATA,
        words,
        reading.nothing(),
        ledger.pointer(words, List.of(Selection.ALL)),
        reading,
        false);
  }

  private Extraction result(
      UpdateMode mode,
      String words,
      Content content,
      Pointer pointer,
      Reading reading,
      boolean more) {
    Optional<Content> stock = Optional.empty();
    if (job.wantsStock() && !more) {
      stock =
          content.replaces().filter(Selection::isAll).isPresent()
              ? Optional.of(content)
              : new Stock(source, reading, versions().toList()).read(ledger, selected());
    }
    Observation observation =
        new Observation(GUARANTEE, Optional.empty(), Optional.empty(), reading.notes());
    return new Extraction(
        mode,
        words,
        content,
        pointer,
        reading.description(),
        stock,
        ledger.added(),
        observation,
        more);
  }

  private List<Selection> selected() {
    return List.of(structure.definition().select().resolve(known.shape()));
  }

  private Stream<FileVersion> versions() {
    return paths.entrySet().stream().map(file -> FileVersion.of(file.getKey(), file.getValue()));
  }
}
