package io.tidemark.extract.database;

import static java.util.stream.Collectors.joining;

import io.tidemark.extract.delta.StampField;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.plan.Disjointness;
import io.tidemark.model.pointer.FieldPointer;
import io.tidemark.model.pointer.FieldPointer.Part;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.pointer.Track;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.selection.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What an init or a delta by field is to read.
 *
 * @param start the pointer to read from, in which an init's own part is still empty
 * @param added that part; none for a delta
 * @param replaces the rows that the load replaces in the stores
 */
record FieldPlan(FieldPointer start, Optional<Part> added, Optional<Selection> replaces) {
  static FieldPlan of(Load load, UpdateMode mode) {
    Pointer pointer = load.job().pointer();
    if (mode == UpdateMode.DELTA) {
      return new FieldPlan((FieldPointer) pointer, Optional.empty(), Optional.empty());
    }
    Layout layout = load.layout();
    Selection chosen = load.chosen();
    Optional<FieldPointer> old =
        pointer instanceof FieldPointer set ? Optional.of(set) : Optional.empty();
    List<Part> before = old.map(FieldPointer::parts).orElse(List.of());
    List<Part> parts =
        new ArrayList<>(before.stream().filter(part -> staysBeside(layout, part, chosen)).toList());
    boolean strays = old.map(FieldPointer::strays).orElse(load.hasDelivered());
    boolean mayHold = strays || parts.size() < before.size();
    Optional<Selection> replaces =
        mode == UpdateMode.INIT && (mayHold || chosen.isAll())
            ? Optional.of(chosen)
            : Optional.empty();
    if (layout.source().isOutbox()) {
      replaces.filter(rows -> mayHold).ifPresent(rows -> checkNoneCounts(load));
      replaces = Optional.empty();
    }
    replaces.ifPresent(load::checkCanReplace);
    Optional<FieldPointer> continued = old.filter(set -> !parts.isEmpty());
    Part added = new Part(chosen, layout.stamps().map(stamps -> Track.empty(stamps.type())));
    parts.add(added);
    return new FieldPlan(
        new FieldPointer(
            parts,
            continued.map(FieldPointer::sides).orElse(Map.of()),
            continued.flatMap(FieldPointer::keys),
            continued.flatMap(FieldPointer::history),
            strays && !chosen.isAll()),
        Optional.of(added),
        replaces);
  }

  /**
   * Whether an earlier init's part stays, or starts over in the new one. Refuses anything between.
   */
  private static boolean staysBeside(Layout layout, Part part, Selection chosen) {

    Function<String, ColumnType> type = field -> layout.relation().column(field).type();

    if (chosen.isAll() || chosen.equals(part.selection())) {
      return false;
    } else if (Disjointness.proves(chosen, part.selection(), type)) {
      return true;
    }
    throw ErrorCode.REFUSED.because(
        "The selection %s may overlap in part with that of an earlier init, %s."
            .formatted(chosen, part.selection()),
        "Select only rows that no init has covered, or start over: tidemark load "
            + layout.name()
            + " --mode init");
  }

  // An outbox may have been emptied since, so what it holds cannot replace what it delivered.
  private static void checkNoneCounts(Load load) {
    load.job()
        .audience()
        .countingStore()
        .ifPresent(
            store -> {
              throw ErrorCode.REFUSED.because(
                  "Store \"" + store + "\" would count the outbox's rows again.",
                  "Go on from now with --mode init-without-data, or start the source and its stores over: tidemark apply FILE --rebuild source:"
                      + load.layout().name());
            });
  }

  boolean isDelta() {
    return added.isEmpty();
  }

  /** Whether it is an init that leaves no part of an earlier one. */
  boolean startsOver() {
    return added.isPresent() && start.parts().size() == 1;
  }

  boolean replacesAll() {
    return replaces.filter(Selection::isAll).isPresent();
  }

  boolean reads(Part part) {
    return added.map(part::equals).orElse(true);
  }

  /** What is read, for users. */
  String words(Layout layout) {
    return start.parts().stream()
        .filter(this::reads)
        .map(part -> words(layout, part))
        .collect(joining("; "));
  }

  private static String words(Layout layout, Part part) {
    Selection selection = layout.select().and(part.selection());
    return part.track()
        .filter(track -> track.floor() != Track.NONE)
        .map(
            track -> {
              StampField field = layout.stamps().orElseThrow().first();
              String from = field.column().name() + " >= " + field.spell(track.floor());
              return selection.isAll() ? from : selection + " AND " + from;
            })
        .orElse(selection.toString());
  }
}
