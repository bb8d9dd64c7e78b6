package io.tidemark.extract.file;

import io.tidemark.extract.delta.DeltaFilter;
import io.tidemark.model.fingerprint.Fingerprint;
import io.tidemark.model.pack.Fault;
import io.tidemark.model.pack.ImageSink;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Passes on those images of one file that are not below the floor and have not been delivered.
 *
 * <p>A before-image and the after-image that follows it are one change, and pass or stay together.
 * Alone, either could be mistaken: a before-image may have its row's old stamp, and a row may
 * return to a state that was delivered before. For one thread.
 */
final class Overlap implements ImageSink {
  private record Image(RecordMode mode, Row row, @Nullable Fault fault) {}

  private final DeltaFilter filter;
  private final ImageIdentity images;
  private final LongPredicate wanted;
  private final ImageSink sink;
  private @Nullable Image before;
  private @Nullable Fingerprint justTakenBack;
  private long belowFloor;
  private boolean held;

  /** Images whose stamp is not {@code wanted} are passed over without a word. */
  Overlap(DeltaFilter filter, ImageIdentity images, LongPredicate wanted, ImageSink sink) {
    this.filter = filter;
    this.images = images;
    this.wanted = wanted;
    this.sink = sink;
  }

  @Override
  public void accept(RecordMode mode, Row row, @Nullable Fault fault) {
    Image next = new Image(mode, row, fault);
    if (before != null
        && mode == RecordMode.AFTER
        && images.key(row).equals(images.key(before.row()))) {
      takeChange(before, next);
      before = null;
      return;
    }
    flush();
    if (mode == RecordMode.BEFORE && images.formPairs()) {
      before = new Image(mode, new Row().moveTo(row.bytes(), 0), fault);
    } else {
      take(next);
    }
  }

  /** Call it at the file's end. */
  void flush() {
    if (before != null) {
      take(before);
      before = null;
    }
  }

  long belowFloor() {
    return belowFloor;
  }

  /** Whether any image was left for a later load. */
  boolean held() {
    return held;
  }

  private void take(Image image) {
    // What follows the taking back of its row is new, whatever it looks like.
    boolean surelyNew =
        justTakenBack != null
            && !image.mode().reversesSigns()
            && justTakenBack.equals(images.key(image.row()));
    justTakenBack = null;
    if (!isCandidate(image, 1)) {
      return;
    }
    if (isNew(surelyNew ? filter.offerAsNew(marked(image)) : filter.offer(marked(image)))) {
      deliver(image);
      if (images.formPairs()) {
        noteAlone(image);
      }
    }
  }

  private void noteAlone(Image image) {
    justTakenBack = image.mode().reversesSigns() ? images.key(image.row()) : null;
    if (image.mode() == RecordMode.BEFORE) {
      filter.note(images.unpaired(image.row()));
    } else {
      filter.forget(images.unpaired(image.row()));
    }
  }

  private void takeChange(Image first, Image second) {
    justTakenBack = null;
    if (!isCandidate(second, 2)) {
      return;
    }
    boolean mayBeKnown = filter.isBelowFloor(first.row()) || filter.knows(marked(first));
    if (mayBeKnown && filter.knows(marked(second))) {
      filter.markDelivered(marked(first));
      filter.markDelivered(marked(second));
    } else if (isNew(filter.offerAsNew(marked(second)))) {
      // An earlier file may have ended between the two.
      if (filter.forget(images.unpaired(first.row())) && mayBeKnown) {
        filter.markDelivered(marked(first));
      } else {
        filter.offerAsNew(marked(first));
        deliver(first);
      }
      deliver(second);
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

  private boolean isNew(DeltaFilter.Verdict verdict) {
    held |= verdict == DeltaFilter.Verdict.HELD;
    return verdict == DeltaFilter.Verdict.NEW;
  }

  private Row marked(Image image) {
    return images.marked(image.mode(), image.row(), image.fault());
  }

  private void deliver(Image image) {
    sink.accept(image.mode(), image.row(), image.fault());
  }
}
