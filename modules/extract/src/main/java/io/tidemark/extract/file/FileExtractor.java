package io.tidemark.extract.file;

import io.tidemark.extract.Audience;
import io.tidemark.extract.Extraction;
import io.tidemark.extract.Extractor;
import io.tidemark.extract.Job;
import io.tidemark.extract.delta.Stamps;
import io.tidemark.extract.delta.Windows;
import io.tidemark.extract.file.text.Input;
import io.tidemark.extract.file.value.ValueReader;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.definition.Delta;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.pointer.FilePointer;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.pointer.Track;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Shape;
import io.tidemark.model.selection.Selection;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;

/** A source that is a set of CSV or JSON Lines files. */
public final class FileExtractor implements Extractor {
  /** How many JSON objects of each file {@code apply} looks at. A load looks at all. */
  private static final int LINES_DESCRIBED = 1000;

  private final SourceDefinition definition;
  private final Origin.FileSet origin;
  private final Structure structure;
  private final Folder folder;

  public FileExtractor(SourceDefinition definition) {
    this.definition = definition;
    origin = (Origin.FileSet) definition.origin();
    structure = new Structure(definition);
    folder = new Folder(origin);
  }

  @Override
  public SourceDescription describe(Optional<SourceDescription> known) {
    ValueReader.check(origin.format());
    List<Column> columns = structure.columns(known);
    List<Problem> problems = new ArrayList<>();
    NavigableMap<String, Path> files = folder.list();
    for (Map.Entry<String, Path> file : files.entrySet()) {
      try {
        Input input = FileVersion.input(file.getKey(), file.getValue(), origin.format());
        List<String> headings = Reading.headings(input, structure, LINES_DESCRIBED);
        Optional<String> missing = Binding.firstMissing(structure.required(), headings);
        if (missing.isPresent() && !headings.isEmpty()) {
          problems.add(Binding.lacks(file.getKey(), missing.get(), headings).problem());
        } else {
          columns = structure.extended(columns, headings);
        }
      } catch (TidemarkException e) {
        problems.add(e.problem());
      }
    }
    // One bad file must not keep a node from starting; a definition that fits no file is wrong.
    boolean asBefore = known.isPresent() && known.get().shape().columns().equals(columns);
    if (!files.isEmpty() && problems.size() == files.size() && !asBefore) {
      throw ErrorCode.INVALID.because(problems.get(0).cause(), problems.get(0).remedy());
    }
    List<String> notes =
        files.isEmpty()
            ? List.of("No file matches " + folder + " yet.")
            : problems.stream().limit(3).map(Problem::cause).toList();
    Shape shape = structure.shape(columns);
    if (definition.delta() instanceof Delta.ByField delta) {
      FieldIntake.check(delta, shape);
    } else if (definition.delta() instanceof Delta.Replace replace) {
      Windows unused = Windows.resolve(shape, replace, ZoneOffset.UTC, column -> Optional.empty());
    }
    return new SourceDescription(shape, structure.sees(), notes);
  }

  @Override
  public Extraction extract(SourceDescription known, Job job) {
    if (definition.delta() instanceof Delta.Replace replace) {
      return new WindowOfFiles(structure, replace, wholeData(), known, job).run();
    }
    return definition.isReplaced()
        ? new WholeSet(structure, wholeData(), known, job).run()
        : new FileByFile(structure, folder, known, job).run();
  }

  @Override
  public Pointer movePointer(
      SourceDescription known, Pointer pointer, String value, Audience audience) {
    if (definition.delta() instanceof Delta.ByField delta
        && pointer instanceof FilePointer files
        && files.track().isPresent()) {
      long floor = new Stamps(delta, known.shape().columns()).first().parse(value);
      return moved(files, files.track().get(), floor, audience);
    }
    throw ErrorCode.REFUSED.because(
        "source \""
            + definition.name()
            + "\" knows its files by name and content, and has no pointer to set.",
        "Load it with --mode init to start over, or with --mode init-without-data to pass over the present files.");
  }

  // Going back forgets the files and their rows, so that they are read again from the new floor.
  private static FilePointer moved(FilePointer files, Track old, long floor, Audience audience) {
    boolean back = floor < old.floor();
    if (back && audience.countingStore().isPresent()) {
      throw ErrorCode.REFUSED.because(
          "store \""
              + audience.countingStore().get()
              + "\" would count the rows from there on twice.",
          "Start over with --mode init.");
    }
    Track track =
        back
            ? Track.from(old.type(), floor, floor)
            : new Track(
                old.type(),
                floor,
                Math.max(floor, old.highest()),
                old.hashed(),
                old.fingerprints(),
                old.settled(),
                old.pending());
    return new FilePointer(
        back ? files.next() : files.since(),
        files.next(),
        files.last(),
        files.selections(),
        files.strays(),
        Optional.of(track));
  }

  private List<FileVersion> wholeData() {
    List<FileVersion> files = new ArrayList<>();
    folder.list(true).forEach((name, path) -> files.add(FileVersion.of(name, path)));
    if (files.isEmpty()) {
      throw ErrorCode.BAD_DATA.because(
          "no file matches "
              + folder
              + ", and source \""
              + definition.name()
              + "\" replaces its rows with theirs.",
          "Put the files there. To empty the stores, load a file that has only its header.");
    }
    return files;
  }

  static TidemarkException noInit(SourceDefinition definition) {
    return ErrorCode.REFUSED.because(
        "source \"" + definition.name() + "\" has had no init, so there is no delta.",
        "Load it without --mode first.");
  }

  static String inWords(List<FileVersion> files, Selection selection) {
    String names =
        switch (files.size()) {
          case 0 -> "no file";
          case 1 -> files.get(0).name();
          default ->
              files.size()
                  + " files, "
                  + files.get(0).name()
                  + " to "
                  + files.get(files.size() - 1).name();
        };
    return selection.isAll() ? names : names + ": " + selection;
  }
}
