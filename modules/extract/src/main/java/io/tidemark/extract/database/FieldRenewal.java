package io.tidemark.extract.database;

import io.tidemark.extract.Extraction;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pointer.FieldPointer;
import io.tidemark.model.pointer.FieldPointer.Part;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.request.Observation;
import io.tidemark.model.selection.Selection;
import io.tidemark.model.selection.SelectionSql;
import java.util.Optional;

/** A full load of a source with a delta field. Its rows count as delivered for later deltas. */
final class FieldRenewal {
  private FieldRenewal() {}

  static Extraction run(Load load) {
    Layout layout = load.layout();
    String all = load.sql().live(layout, Selection.ALL);
    if (layout.source().isOutbox()) {
      throw ErrorCode.REFUSED.because(
          "Source \"" + layout.name() + "\" is an outbox, which holds changes and no stock.",
          "Load it with no --mode.");
    }
    if (!(load.job().pointer() instanceof FieldPointer pointer)) {
      Observation observation =
          Observation.of("exact as of the last full load; no delta follows before an init");
      return load.inSnapshot(
          () -> FullLoad.read(load, all, () -> new Pointer.Unset(true), observation));
    }
    Optional<String> counting = load.job().audience().countingStore();
    if (counting.isPresent()) {
      throw ErrorCode.REFUSED.because(
          "After a full load, a delta could make store \""
              + counting.get()
              + "\" count rows again.",
          "Start over instead: tidemark load " + layout.name() + " --mode init");
    }
    Survey survey = new Survey(load);
    Observation observation = FieldLoad.observe(layout, pointer, survey);
    return load.inSnapshot(
        () -> FullLoad.read(load, all, () -> renew(load, survey, pointer), observation));
  }

  private static FieldPointer renew(Load load, Survey survey, FieldPointer pointer) {
    Selection chosen = load.chosen();
    boolean strays = pointer.parts().stream().noneMatch(part -> part.selection().isAll());
    FieldPointer start =
        new FieldPointer(
            pointer.parts(), pointer.sides(), pointer.keys(), pointer.history(), strays);
    try (Scans scans = new Scans(load, survey, start, true)) {
      String replaced = load.sql().matchesInStores(chosen);
      for (Part part : start.parts()) {
        if (part.track().isPresent()) {
          renew(scans.of(part, false), replaced, chosen.isAll());
        }
      }
      // Replacing a selection leaves rows that have moved into it, so their deletes are still due.
      scans
          .ofOutside(false)
          .ifPresent(
              scan ->
                  scan.read(chosen.isAll() ? scan.filter()::markDelivered : scan.filter()::hold));
      KeyComparison comparison = new KeyComparison(load, scans.covered(load.sql()));
      return scans.finish(
          comparison.isNeeded()
              ? Optional.of(comparison.list(pointer.keys().filter(list -> !chosen.isAll())))
              : Optional.empty());
    }
  }

  private static void renew(Scan scan, String replaced, boolean isAll) {
    scan.read(replaced, "", scan.filter()::markDelivered);
    if (!isAll) {
      scan.read(SelectionSql.not(replaced), "", scan.filter()::hold);
    }
  }
}
