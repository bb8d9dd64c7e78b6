package io.tidemark.extract.file;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.Hashing;
import io.tidemark.extract.Extraction;
import io.tidemark.extract.Job;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.json.Json;
import io.tidemark.model.pointer.FilePointer;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Observation;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.model.selection.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One attempt of a source whose files together are the whole data. */
final class WholeSet {
  private static final String GUARANTEE =
      "each load replaces the rows with those of the matching files";

  private final Structure structure;
  private final SourceDefinition definition;
  private final SourceDescription known;
  private final Job job;
  private final List<FileVersion> files = new ArrayList<>();

  WholeSet(Structure structure, Folder folder, SourceDescription known, Job job) {
    this.structure = structure;
    this.known = known;
    this.job = job;
    definition = structure.definition();
    folder.list(true).forEach((name, path) -> files.add(FileVersion.of(name, path)));
    if (files.isEmpty()) {
      throw ErrorCode.BAD_DATA.because(
          "no file matches "
              + folder
              + ", and the files are the whole data of source \""
              + definition.name()
              + "\".",
          "Put the files there. To empty the stores, load a file that has only its header.");
    }
  }

  Extraction run() {
    UpdateMode mode = job.options().mode();
    if (mode == UpdateMode.DELTA || mode == UpdateMode.INIT_WITHOUT_DATA) {
      throw ErrorCode.REFUSED.because(
          "source \""
              + definition.name()
              + "\" is read whole each time, so it has no mode "
              + mode
              + ".",
          "Leave out --mode.");
    }
    Selection replaced = job.options().select().resolve(known.shape());
    Selection selected = definition.select().resolve(known.shape());
    String digest = digest(selected.and(replaced));
    boolean unchanged =
        mode == UpdateMode.AUTO
            && job.pointer() instanceof FilePointer last
            && last.whole().equals(Optional.of(digest));
    Reading reading = new Reading(structure, known, job, unchanged ? List.of() : files);
    Content content =
        unchanged ? reading.nothing() : read(reading, selected.and(replaced), replaced);
    Optional<Content> stock = Optional.empty();
    if (job.wantsStock() && replaced.isAll()) {
      stock = Optional.of(unchanged ? read(reading, selected, Selection.ALL) : content);
    }
    String words = FileExtractor.inWords(files);
    return new Extraction(
        UpdateMode.FULL,
        replaced.isAll() ? words : words + ": " + replaced,
        content,
        new FilePointer(0, 0, words, List.of(Selection.ALL), Optional.of(digest)),
        reading.description(),
        stock,
        List.of(),
        new Observation(GUARANTEE, Optional.empty(), Optional.empty(), reading.notes()),
        false);
  }

  private Content read(Reading reading, Selection selected, Selection replaced) {
    job.audience().checkCanReplace(replaced);
    files.forEach(reading::checkNotBlank);
    return reading.write(
        List.of(selected),
        true,
        Optional.of(replaced),
        sink -> files.forEach(file -> reading.read(file, 0, sink)));
  }

  // A changed definition may read the same files differently.
  private String digest(Selection read) {
    HashStream128 hash = Hashing.xxh3_128().hashStream();
    hash.putString(Json.write(definition)).putString(read.toString());
    files.forEach(file -> hash.putString(file.name()).putString(file.digest()));
    return FileVersion.hex(hash);
  }
}
