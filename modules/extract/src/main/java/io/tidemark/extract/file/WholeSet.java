package io.tidemark.extract.file;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.Hashing;
import io.tidemark.extract.Extraction;
import io.tidemark.extract.Job;
import io.tidemark.extract.delta.Scope;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.json.Json;
import io.tidemark.model.pointer.FileSetPointer;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Observation;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.model.selection.Selection;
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
  private final List<FileVersion> files;

  WholeSet(Structure structure, List<FileVersion> files, SourceDescription known, Job job) {
    this.structure = structure;
    this.known = known;
    this.job = job;
    definition = structure.definition();
    this.files = files;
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

    String digest = digest(replaced);
    boolean unchanged =
        mode == UpdateMode.AUTO
            && job.pointer() instanceof FileSetPointer last
            && last.digest().equals(digest);
    Reading reading = new Reading(structure, known, job, unchanged ? List.of() : files);
    Content content = unchanged ? reading.nothing() : read(reading, replaced);
    Optional<Content> stock = Optional.empty();
    if (job.wantsStock() && replaced.isAll()) {
      stock = Optional.of(unchanged ? read(reading, Selection.ALL) : content);
    }
    String words = FileExtractor.inWords(files, replaced);
    return new Extraction(
        UpdateMode.FULL,
        words,
        content,
        new FileSetPointer(digest, words),
        reading.description(),
        stock,
        List.of(),
        reading.observation(Observation.of(GUARANTEE)),
        false);
  }

  private Content read(Reading reading, Selection replaced) {
    job.audience().checkCanReplace(replaced);
    files.forEach(reading::checkNotBlank);
    return reading.write(
        new Scope(List.of(replaced), List.of(Selection.ALL), true)
            .within(definition.select().resolve(known.shape())),
        Optional.of(replaced),
        sink -> reading.read(files, sink),
        coming ->
            job.progress()
                .expects(UpdateMode.FULL, FileExtractor.inWords(files, replaced), coming));
  }

  // A changed definition may read the same files differently.
  private String digest(Selection read) {
    HashStream128 hash = Hashing.xxh3_128().hashStream();
    hash.putString(Json.write(definition)).putString(read.toString());
    files.forEach(file -> hash.putString(file.name()).putString(file.digest()));
    return FileVersion.hex(hash);
  }
}
