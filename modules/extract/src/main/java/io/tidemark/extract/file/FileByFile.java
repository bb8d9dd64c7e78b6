package io.tidemark.extract.file;

import com.google.common.base.Suppliers;
import io.tidemark.extract.Extraction;
import io.tidemark.extract.Job;
import io.tidemark.extract.delta.Scope;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.definition.Delta;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.pack.ImageSink;
import io.tidemark.model.plan.Disjointness;
import io.tidemark.model.pointer.FilePointer;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.pointer.Track;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Receipt;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.model.selection.Selection;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One attempt of a source that takes the files it does not know yet. */
final class FileByFile {
  private final Structure structure;
  private final SourceDefinition definition;
  private final SourceDescription known;
  private final Job job;
  private final NavigableMap<String, Path> paths;
  private final Ledger ledger;
  private final Selection asked;
  private final boolean started;
  private final boolean delivered;
  private List<Selection> selections = List.of(Selection.ALL);
  private Optional<Track> track = Optional.empty();
  private boolean strays;

  FileByFile(Structure structure, Folder folder, SourceDescription known, Job job) {
    this.structure = structure;
    this.known = known;
    this.job = job;
    definition = structure.definition();
    paths = folder.list();
    ledger =
        new Ledger(
            definition.name(),
            job.receipts(),
            job.pointer(),
            Suppliers.memoize(
                () -> versions().map(FileVersion::digest).collect(Collectors.toSet())));
    asked = job.options().select().resolve(known.shape());
    started = job.pointer() instanceof FilePointer;
    delivered = !job.pointer().equals(Pointer.NEW);
    if (job.pointer() instanceof FilePointer pointer) {
      selections = pointer.selections();
      track = pointer.track();
      strays = pointer.strays();
    }
  }

  Extraction run() {
    UpdateMode mode = job.options().mode();
    if (mode == UpdateMode.AUTO && !started) {
      return delivered || !asked.isAll() ? readAll(UpdateMode.INIT) : readNew(UpdateMode.INIT);
    } else if (mode == UpdateMode.INIT || mode == UpdateMode.FULL) {
      return started && !asked.isAll() ? readSelection(mode) : readAll(mode);
    } else if (mode == UpdateMode.DELTA && !started) {
      throw FileExtractor.noInit(definition);
    } else if (started && !asked.isAll()) {
      throw refusal(
          "reads new files for all that its inits selected",
          "Use --select with --mode init or full.");
    }
    return mode == UpdateMode.INIT_WITHOUT_DATA ? passOver() : readNew(UpdateMode.DELTA);
  }

  /** One file, or with a delta field all that wait, since the floor must not pass any of them. */
  private Extraction readNew(UpdateMode mode) {
    boolean together = definition.delta() instanceof Delta.ByField;
    List<FileVersion> waiting = waiting().limit(together ? Long.MAX_VALUE : 2).toList();
    List<FileVersion> files = together || waiting.isEmpty() ? waiting : waiting.subList(0, 1);
    boolean anyNew = files.stream().anyMatch(file -> ledger.find(file).isEmpty());
    Step step = new Step(files);
    if (files.isEmpty()) {
      return step.result(mode, step.reading.nothing(), job.pointer(), false);
    }
    Content content =
        step.write(
            mode,
            new Scope(selections, selections, !delivered),
            Optional.empty(),
            sink -> step.intake.take(files, sink));
    boolean idle = !anyNew && content.isEmpty() && waiting().count() == files.size();
    return step.result(
        mode, content, idle ? job.pointer() : step.pointer(), waiting.size() > files.size());
  }

  private Extraction readAll(UpdateMode mode) {
    ledger.startOver();
    track = Optional.empty();
    selections = List.of(asked);
    strays = delivered && !asked.isAll();
    List<FileVersion> files = versions().toList();
    Step step = new Step(files);
    Optional<Selection> replaces =
        Optional.of(asked).filter(unused -> delivered || mode == UpdateMode.FULL);
    Content content =
        step.write(mode, Scope.stock(selections), replaces, sink -> step.intake.take(files, sink));
    boolean setsPointer = mode == UpdateMode.INIT || started;
    return step.result(
        mode, content, setsPointer ? step.pointer() : new Pointer.Unset(true), false);
  }

  /** Reads the known files again. Those that wait are left to the next delta. */
  private Extraction readSelection(UpdateMode mode) {
    List<Selection> read = selections.stream().map(asked::and).toList();
    boolean replaces = true;
    if (mode == UpdateMode.INIT && !selections.contains(asked)) {
      for (Selection earlier : selections) {
        if (!isApart(earlier)) {
          throw refusal(
              "has had an init for " + earlier + ", which overlaps " + asked,
              "Select rows that no init has, or start over with --mode init and no --select.");
        }
      }
      selections = Stream.concat(selections.stream(), Stream.of(asked)).toList();
      read = List.of(asked);
      replaces = strays;
    }
    List<FileVersion> files = ledger.loadedAmong(versions().toList());
    Step step = new Step(files);
    Content content =
        step.write(
            mode,
            new Scope(read, selections, true),
            replaces ? Optional.of(asked) : Optional.empty(),
            sink -> step.intake.replay(files, sink));
    return step.result(mode, content, step.pointer(), false);
  }

  private boolean isApart(Selection earlier) {
    return Disjointness.proves(asked, earlier, field -> known.shape().column(field).type());
  }

  private Extraction passOver() {
    if (!started) {
      selections = List.of(asked);
      strays = delivered && !asked.isAll();
    }
    List<FileVersion> files = waiting().toList();
    Step step = new Step(files);
    step.intake.passOver(files);
    return step.result(UpdateMode.INIT_WITHOUT_DATA, step.reading.nothing(), step.pointer(), false);
  }

  private Stream<FileVersion> waiting() {
    return versions()
        .filter(file -> ledger.find(file).isEmpty() || ledger.heldAbove(file).isPresent());
  }

  private Stream<FileVersion> versions() {
    return paths.entrySet().stream().map(file -> FileVersion.of(file.getKey(), file.getValue()));
  }

  private Scope selected(Scope scope) {
    return scope.within(definition.select().resolve(known.shape()));
  }

  private TidemarkException refusal(String cause, String remedy) {
    return ErrorCode.REFUSED.because("source \"" + definition.name() + "\" " + cause + ".", remedy);
  }

  /** The making of a request from some files. */
  private final class Step {
    final Reading reading;
    final Intake intake;
    private final String words;

    Step(List<FileVersion> files) {
      reading = new Reading(structure, known, job, files);
      intake =
          definition.delta() instanceof Delta.ByField delta
              ? new FieldIntake(definition, delta, track, ledger, reading, job)
              : new WholeFileIntake(definition.name(), job, ledger, reading);
      words = FileExtractor.inWords(files, asked);
    }

    Content write(
        UpdateMode mode, Scope scope, Optional<Selection> replaces, Consumer<ImageSink> rows) {
      replaces.ifPresent(job.audience()::checkCanReplace);
      return reading.write(
          selected(scope), replaces, rows, coming -> job.progress().expects(mode, words, coming));
    }

    FilePointer pointer() {
      return new FilePointer(
          ledger.since(), ledger.next(), words, selections, strays, intake.track());
    }

    Extraction result(UpdateMode mode, Content content, Pointer pointer, boolean more) {
      Optional<Content> stock = job.wantsStock() && !more ? stock(content) : Optional.empty();
      List<Receipt> receipts = pointer.equals(job.pointer()) ? List.of() : ledger.added();
      return new Extraction(
          mode,
          words,
          content,
          pointer,
          reading.description(),
          stock,
          receipts,
          intake.observation(),
          more);
    }

    private Optional<Content> stock(Content content) {
      if (content.replacesAll()) {
        return Optional.of(content);
      }
      try {
        List<FileVersion> files = ledger.loadedAmong(versions().toList());
        return Optional.of(
            reading.write(
                selected(Scope.stock(selections)),
                Optional.of(Selection.ALL),
                sink -> intake.replay(files, sink)));
      } catch (TidemarkException e) {
        if (e.problem().code() != ErrorCode.GONE && e.problem().code() != ErrorCode.BAD_DATA) {
          throw e;
        }
        reading.note(e.problem().cause() + " " + e.problem().remedy());
        return Optional.empty();
      }
    }
  }
}
