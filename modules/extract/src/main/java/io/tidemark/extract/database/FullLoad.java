package io.tidemark.extract.database;

import io.tidemark.extract.Extraction;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Observation;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.model.selection.Selection;
import java.util.Optional;
import java.util.function.Supplier;

/** A load of a source that has no delta: all of it, for the stores to find the difference. */
final class FullLoad {
  private static final Observation OBSERVATION =
      Observation.of("exact as of each load, which reads everything");

  private FullLoad() {}

  static Extraction run(Load load) {
    UpdateMode mode = load.job().options().mode();
    if (mode == UpdateMode.DELTA || mode == UpdateMode.INIT_WITHOUT_DATA) {
      throw ErrorCode.REFUSED.because(
          "Source \"" + load.layout().name() + "\" has no delta, so it has no mode " + mode + ".",
          "Leave --mode out, or give the source a \"delta\".");
    }
    String all = load.sql().live(load.layout(), Selection.ALL);
    return load.inSnapshot(
        () ->
            load.chosen().isAll()
                ? readAll(load, all)
                : read(load, all, () -> new Pointer.Unset(true), OBSERVATION));
  }

  private static Extraction readAll(Load load, String all) {
    String words = words(load, Selection.ALL);
    if (load.job().pointer() instanceof Pointer.Unset last
        && SelectionDigest.isUnchanged(load, all, last.digest())) {
      return load.result(
          UpdateMode.FULL, words, load.nothing(), last, Optional.empty(), OBSERVATION);
    }
    SelectionDigest digest = new SelectionDigest(load, all);
    Content content = load.replace(UpdateMode.FULL, words, all, Selection.ALL, digest);
    return load.result(
        UpdateMode.FULL,
        words,
        content,
        new Pointer.Unset(true, Optional.of(digest.value())),
        Optional.of(content).filter(stock -> load.wantsStock()),
        OBSERVATION);
  }

  /** Inside a snapshot, reads the job's selection out of the rows for which {@code all} holds. */
  static Extraction read(
      Load load, String all, Supplier<Pointer> pointer, Observation observation) {
    Selection chosen = load.chosen();
    String words = words(load, chosen);
    Content content =
        load.replace(
            UpdateMode.FULL,
            words,
            SourceSql.and(all, load.sql().matchesInStores(chosen)),
            chosen,
            row -> {});
    Optional<Content> stock =
        load.wantsStock()
            ? Optional.of(chosen.isAll() ? content : load.readStock(all))
            : Optional.empty();
    return load.result(UpdateMode.FULL, words, content, pointer.get(), stock, observation);
  }

  private static String words(Load load, Selection chosen) {
    return load.layout().select().and(chosen).toString();
  }
}
