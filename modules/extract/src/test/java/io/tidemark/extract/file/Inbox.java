package io.tidemark.extract.file;

import io.tidemark.extract.Audience;
import io.tidemark.extract.Cancellation;
import io.tidemark.extract.Extraction;
import io.tidemark.extract.Job;
import io.tidemark.extract.Progress;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.json.Json;
import io.tidemark.model.pack.MemoryPackages;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.request.LoadOptions;
import io.tidemark.model.request.Receipt;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.model.selection.Selection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A folder, and what a DataSource would remember of the loads from it. */
final class Inbox {
  final Path folder;
  final Definitions definition;
  final MemoryPackages packages = new MemoryPackages();
  Audience audience = Definitions.feeding(StoreKind.STANDARD, false);
  String pattern = "*.csv";
  Pointer pointer = Pointer.NEW;
  boolean wantsStock;
  Progress progress = rows -> {};
  SourceDescription known;
  Extraction last;
  private final Map<String, Receipt> receipts = new LinkedHashMap<>();

  Inbox(Path folder, Definitions definition) {
    this.folder = folder;
    this.definition = definition;
  }

  void write(String name, String... lines) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), String.join("\n", lines) + "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  SourceDescription describe() {
    known = extractor().describe(Optional.ofNullable(known));
    return known;
  }

  List<String> load() {
    return load(LoadOptions.AUTO);
  }

  List<String> load(UpdateMode mode) {
    return load(LoadOptions.of(mode));
  }

  List<String> force() {
    return load(new LoadOptions(UpdateMode.AUTO, Selection.ALL, Optional.empty(), true, false));
  }

  List<String> skip() {
    return load(new LoadOptions(UpdateMode.AUTO, Selection.ALL, Optional.empty(), false, true));
  }

  /** The images of all the requests that one load makes. */
  List<String> load(LoadOptions options) {
    List<String> images = new ArrayList<>();
    do {
      images.addAll(request(options));
    } while (last.more());
    return images;
  }

  List<String> request(LoadOptions options) {
    Job job =
        new Job(
            options,
            pointer,
            audience,
            wantsStock,
            false,
            packages,
            () -> List.copyOf(receipts.values()),
            new Cancellation(),
            progress);
    last = extractor().extract(known == null ? describe() : known, job);
    known = last.description();
    pointer = Json.read(Json.write(last.pointer()), Pointer.class);
    last.receipts().forEach(receipt -> receipts.put(receipt.name(), receipt));
    return Definitions.images(packages, last.content());
  }

  void movePointer(String value) {
    pointer = extractor().movePointer(known, pointer, value, audience);
  }

  Optional<List<String>> stock() {
    wantsStock = true;
    load();
    wantsStock = false;
    return last.stock().map(stock -> Definitions.images(packages, stock));
  }

  private FileExtractor extractor() {
    return new FileExtractor(definition.files(folder, pattern));
  }
}
