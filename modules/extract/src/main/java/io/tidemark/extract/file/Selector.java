package io.tidemark.extract.file;

import com.dynatrace.hash4j.hashing.Hashing;
import com.google.common.primitives.Ints;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.pack.Fault;
import io.tidemark.model.pack.ImageSink;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowBuilder;
import io.tidemark.model.row.Shape;
import io.tidemark.model.selection.Selection;
import io.tidemark.model.selection.SelectionMatcher;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Passes on the selected images, and takes a keyed row that no longer matches out of the stores.
 */
final class Selector implements ImageSink {
  /** A key wrongly thought to be among those passed costs only a delete that does nothing. */
  private static final int KEY_BITS = 1 << 24;

  private final ImageSink next;
  private final Predicate<Row> selected;
  private final Set<String> fields = new HashSet<>();
  private final int[] key;
  private final boolean summed;
  private final boolean rowsCanLeave;
  private final boolean opening;
  private final BitSet passedKeys = new BitSet();
  private final RowBuilder builder = new RowBuilder();
  private @Nullable Row heldBefore;

  /**
   * Selects the union of {@code selections}.
   *
   * @param opening whether the stores will hold no rows of the source but these
   * @param summed whether a store adds the images up, and so can take no delete image
   */
  Selector(
      SourceDefinition definition,
      Shape shape,
      List<Selection> selections,
      boolean opening,
      boolean summed,
      ImageSink next) {
    this.next = next;
    this.opening = opening;
    selected =
        selections.stream()
            .map(selection -> SelectionMatcher.of(selection, shape))
            .reduce(Predicate::or)
            .orElseThrow();
    selections.forEach(selection -> fields.addAll(selection.fields()));
    key = shape.indexesOf(shape.key());
    this.summed = summed;
    rowsCanLeave =
        key.length > 0
            && !shape.key().containsAll(fields)
            && definition.images().contains(RecordMode.AFTER);
  }

  @Override
  public void accept(RecordMode mode, Row row, @Nullable Fault fault) {
    if (fields.isEmpty()) {
      next.accept(mode, row, fault);
      return;
    }
    boolean unknown = fault != null && !Collections.disjoint(fields, fault.texts().keySet());
    if (mode == RecordMode.DELETE || unknown || selected.test(row)) {
      pass(mode, row, fault);
    } else if (rowsCanLeave && mode == RecordMode.AFTER) {
      leave(row);
    }
  }

  /** Passes on the image that was held back to see what follows it. */
  void flush() {
    if (heldBefore != null) {
      next.accept(RecordMode.BEFORE, heldBefore, null);
      heldBefore = null;
    }
  }

  private void pass(RecordMode mode, Row row, @Nullable Fault fault) {
    flush();
    if (rowsCanLeave && mode == RecordMode.BEFORE && fault == null) {
      heldBefore = row.copy();
      return;
    } else if (rowsCanLeave && opening) {
      passedKeys.set(bit(keyOf(row)));
    }
    next.accept(mode, row, fault);
  }

  // A reverse image does for sums what the before-image would have, and deletes the key as well.
  private void leave(Row after) {
    Row gone = keyOf(after).copy();
    if (heldBefore != null && sameBytes(gone, keyOf(heldBefore))) {
      next.accept(RecordMode.REVERSE, heldBefore, null);
      heldBefore = null;
    } else if (!summed && (!opening || passedKeys.get(bit(gone)))) {
      flush();
      next.accept(RecordMode.DELETE, gone, null);
    }
  }

  private Row keyOf(Row row) {
    for (int field = 0; field < row.fields(); field++) {
      if (Ints.contains(key, field)) {
        builder.addField(row, field);
      } else {
        builder.addNull();
      }
    }
    return builder.build();
  }

  private static boolean sameBytes(Row a, Row b) {
    return Arrays.equals(a.buffer(), a.start(), a.end(), b.buffer(), b.start(), b.end());
  }

  private static int bit(Row row) {
    return (int)
            Hashing.xxh3_64().hashBytesToLong(row.buffer(), row.start(), row.end() - row.start())
        & (KEY_BITS - 1);
  }
}
