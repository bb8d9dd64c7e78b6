package io.tidemark.extract.file;

import io.tidemark.extract.Audience;
import io.tidemark.extract.Extraction;
import io.tidemark.extract.Extractor;
import io.tidemark.extract.Job;
import io.tidemark.extract.file.text.Input;
import io.tidemark.extract.file.value.ValueReader;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.row.Column;
import java.nio.file.Path;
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
    return new SourceDescription(structure.shape(columns), structure.sees(), notes);
  }

  @Override
  public Extraction extract(SourceDescription known, Job job) {
    return definition.isReplaced()
        ? new WholeSet(structure, folder, known, job).run()
        : new FileByFile(structure, folder, known, job).run();
  }

  @Override
  public Pointer movePointer(
      SourceDescription known, Pointer pointer, String value, Audience audience) {
    throw ErrorCode.REFUSED.because(
        "source \""
            + definition.name()
            + "\" knows its files by name and content, and has no pointer to set.",
        "Load it with --mode init to start over, or with --mode init-without-data to pass over the present files.");
  }

  static String inWords(List<FileVersion> files) {
    return switch (files.size()) {
      case 0 -> "no file";
      case 1 -> files.get(0).name();
      default ->
          files.size()
              + " files, "
              + files.get(0).name()
              + " to "
              + files.get(files.size() - 1).name();
    };
  }
}
