package io.tidemark.extract.delta;

import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.fingerprint.FingerprintTable;
import io.tidemark.model.fingerprint.KeyHasher;
import io.tidemark.model.pack.Fault;
import io.tidemark.model.pack.ImageSink;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.Shape;
import io.tidemark.model.selection.Selection;
import io.tidemark.model.selection.SelectionMatcher;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Passes on the selected images, and follows a keyed row that no longer matches. */
public final class Selector implements ImageSink, AutoCloseable {
  private final ImageSink next;
  private final Predicate<Row> read;
  private final Predicate<Row> covered;
  private final Set<String> fields = new HashSet<>();
  private final boolean opening;
  private final boolean partial;
  private final boolean summed;
  // Without before-images, a sum is rid of a row's old share because its selection is replaced.
  private final boolean takesBack;
  private final boolean rowsCanLeave;
  private final KeyHasher key;
  private final KeyOnly keyOnly;
  private final FingerprintTable keys = new FingerprintTable(0);
  private @Nullable Row heldBefore;

  /** With {@code summed}, a store adds the images up, and so can take no delete image. */
  public Selector(
      SourceDefinition definition, Shape shape, Scope scope, boolean summed, ImageSink next) {
    this.next = next;
    read = union(scope.read(), shape);
    covered = union(scope.covered(), shape);
    scope.read().forEach(selection -> fields.addAll(selection.fields()));
    opening = scope.opening();
    partial = !scope.read().equals(scope.covered());
    this.summed = summed;
    takesBack = summed && definition.images().contains(RecordMode.BEFORE);
    rowsCanLeave =
        !shape.key().isEmpty()
            && !shape.key().containsAll(fields)
            && definition.images().contains(RecordMode.AFTER);
    key = new KeyHasher(shape);
    keyOnly = new KeyOnly(shape);
  }

  /** The keys that are, or were, among the rows read. It is filled only in an opening. */
  public FingerprintTable keys() {
    return keys;
  }

  @Override
  public void accept(RecordMode mode, Row row, @Nullable Fault fault) {
    if (fields.isEmpty()) {
      next.accept(mode, row, fault);
    } else if (mode == RecordMode.DELETE) {
      if (!partial || (rowsCanLeave ? keys.contains(key.of(row)) : read.test(row))) {
        pass(mode, row, fault);
      }
    } else if (read.test(row)
        || (fault != null && !Collections.disjoint(fields, fault.texts().keySet()))) {
      pass(mode, row, fault);
    } else if (rowsCanLeave && mode == RecordMode.AFTER) {
      leave(row, fault);
    }
  }

  /** Passes on the image that was held back to see what follows it. */
  public void flush() {
    if (heldBefore != null) {
      next.accept(RecordMode.BEFORE, heldBefore, null);
      heldBefore = null;
    }
  }

  @Override
  public void close() {
    keys.close();
  }

  private void pass(RecordMode mode, Row row, @Nullable Fault fault) {
    flush();
    if (rowsCanLeave && mode == RecordMode.BEFORE && fault == null) {
      heldBefore = row.copy();
      return;
    } else if (rowsCanLeave && opening) {
      keys.addIfAbsent(key.of(row));
    }
    next.accept(mode, row, fault);
  }

  // Sums take no delete image. A reverse image does for them what the before-image would have.
  private void leave(Row after, @Nullable Fault fault) {
    if (!takesBack && partial && covered.test(after)) {
      if (keys.contains(key.of(after))) {
        pass(RecordMode.AFTER, after, fault);
      }
    } else if (heldBefore != null && key.of(after).equals(key.of(heldBefore))) {
      next.accept(RecordMode.REVERSE, heldBefore, null);
      heldBefore = null;
    } else if (!summed && (!opening || keys.contains(key.of(after)))) {
      flush();
      next.accept(RecordMode.DELETE, keyOnly.apply(after), null);
    }
  }

  private static Predicate<Row> union(List<Selection> selections, Shape shape) {
    return selections.stream()
        .map(selection -> SelectionMatcher.of(selection, shape))
        .reduce(Predicate::or)
        .orElseThrow();
  }
}
