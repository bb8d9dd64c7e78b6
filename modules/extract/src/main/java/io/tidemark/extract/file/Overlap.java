package io.tidemark.extract.file;

import io.tidemark.extract.delta.DeltaFilter;
import io.tidemark.model.pack.Fault;
import io.tidemark.model.pack.ImageSink;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Passes on those images of one file that are not below the floor and have not been delivered.
 *
 * <p>A before-image may have its row's old stamp, so the after-image that follows it decides for
 * both whether they are due. For one thread.
 */
final class Overlap implements ImageSink {
  private final DeltaFilter filter;
  private final ImageIdentity images;
  private final LongPredicate wanted;
  private final boolean copy;
  private final ImageSink sink;
  private final KeyChains chains;
  private @Nullable Image before;
  private long belowFloor;
  private boolean held;
  private boolean delivered;

  /**
   * Images whose stamp is not {@code wanted} are passed over without a word.
   *
   * @param copy whether the file has come before, so that its rows must not undo later ones
   */
  Overlap(
      DeltaFilter filter,
      ImageIdentity images,
      LongPredicate wanted,
      boolean copy,
      ImageSink sink) {
    this.copy = copy;
    this.filter = filter;
    this.images = images;
    this.wanted = wanted;
    this.sink = sink;
    chains = new KeyChains(filter, images, this::deliver);
  }

  @Override
  public void accept(RecordMode mode, Row row, @Nullable Fault fault) {
    Image next = new Image(mode, row, fault);
    if (before != null && mode == RecordMode.AFTER && images.key(next).equals(images.key(before))) {
      if (isCandidate(next, 2) && !waits(next)) {
        chains.takeChange(before, next);
      }
      before = null;
      return;
    }
    takeLoneBefore();
    if (mode == RecordMode.BEFORE && images.formChains()) {
      before = next.copy();
    } else {
      take(next);
    }
  }

  /** Call it at the file's end. */
  void finish() {
    takeLoneBefore();
    chains.flush();
    filter.nextPart();
  }

  long belowFloor() {
    return belowFloor;
  }

  /** Whether any image was left for a later load. */
  boolean held() {
    return held;
  }

  /** Whether the file is a copy that has brought nothing, and never will. */
  boolean isIdleCopy() {
    return copy && !delivered && !held;
  }

  private void takeLoneBefore() {
    if (before != null) {
      take(before);
      before = null;
    }
  }

  private void take(Image image) {
    if (!isCandidate(image, 1) || (copy && filter.isSuperseded(images.marked(image)))) {
      return;
    }
    if (!images.formChains()) {
      DeltaFilter.Verdict verdict = filter.offer(images.marked(image));
      held |= verdict == DeltaFilter.Verdict.HELD;
      if (verdict == DeltaFilter.Verdict.NEW) {
        deliver(image);
      }
    } else if (!waits(image)) {
      chains.take(image);
    }
  }

  private boolean isCandidate(Image image, int count) {
    if (!wanted.test(filter.stamp(image.row()))) {
      return false;
    }
    boolean below = filter.isBelowFloor(image.row());
    belowFloor += below ? count : 0;
    return !below;
  }

  private boolean waits(Image image) {
    boolean waits = filter.holdsBack(image.row());
    held |= waits;
    return waits;
  }

  private void deliver(Image image) {
    delivered = true;
    sink.accept(image.mode(), images.asDelivered(image), image.fault());
  }
}
