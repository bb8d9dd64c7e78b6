package io.tidemark.extract.database;

import io.tidemark.extract.Audience;
import io.tidemark.extract.delta.StampField;
import io.tidemark.extract.delta.Stamps;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pointer.FieldPointer;
import io.tidemark.model.pointer.FieldPointer.Part;
import io.tidemark.model.pointer.FieldPointer.Side;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.pointer.Track;
import io.tidemark.model.pointer.WindowPointer;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Literals;
import io.tidemark.model.selection.Selection;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Sets a pointer to a value that the user typed. */
final class PointerMoves {
  private PointerMoves() {}

  static Pointer toKeyDate(String source, Pointer pointer, String value) {
    LocalDate date = (LocalDate) Literals.parse(ColumnType.DATE, value);
    if (!(pointer instanceof WindowPointer window)) {
      throw ErrorCode.REFUSED.because(
          "Source \"" + source + "\" has had no init, so it has no key date to move.",
          "Run: tidemark load " + source + " --mode init-without-data --as-of " + date);
    }
    return window.at(date);
  }

  /** The next delta reads from {@code value} on. */
  static Pointer toValue(Layout layout, Pointer pointer, String value, Audience audience) {
    Stamps stamps = layout.stamps().orElseGet(() -> layout.changedKeys().orElseThrow().stamps());
    long floor = stamps.first().parse(value);
    UnaryOperator<Track> move = track -> track.movedTo(floor, audience.countingStore());
    Track fresh = Track.from(stamps.type(), floor, Track.NONE);
    if (!(pointer instanceof FieldPointer old)) {
      boolean delivered = !pointer.equals(Pointer.NEW);
      Track track =
          delivered
              ? move.apply(Track.from(stamps.type(), StampField.UNSTAMPED, Track.NONE))
              : fresh;
      Side side = layout.changedKeys().isPresent() ? Side.CHANGED_KEYS : Side.OUTSIDE;
      Part part = new Part(Selection.ALL, layout.stamps().map(own -> track));
      return new FieldPointer(
          List.of(part), Map.of(side, fresh), Optional.empty(), Optional.empty(), false);
    }
    Map<Side, Track> sides = new HashMap<>(old.sides());
    sides.replaceAll((side, track) -> side == Side.DELETED_KEYS ? track : move.apply(track));
    List<Part> parts =
        old.parts().stream()
            .map(part -> new Part(part.selection(), part.track().map(move)))
            .toList();
    return new FieldPointer(parts, sides, old.keys(), Optional.empty(), old.strays());
  }
}
