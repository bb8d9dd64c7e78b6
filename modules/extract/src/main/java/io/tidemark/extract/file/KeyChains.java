package io.tidemark.extract.file;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.extract.delta.DeltaFilter;
import io.tidemark.extract.delta.StampField;
import io.tidemark.model.fingerprint.Fingerprint;
import io.tidemark.model.row.RecordMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * Picks the new images of one file where images add rows and take them back. For one thread.
 *
 * <p>A change whose images have both come before is usually overlap. But a key can go from 1 to 2,
 * back, and to 2 again within one stamp. So each key's last row is noted, and a known change that
 * starts from it waits. If the file leads the key back to that row, all that waited was overlap. If
 * it does not, it was new. Single images never wait: postings and their reversals often come in
 * separate exports, each of which overlaps its own kind.
 */
final class KeyChains {
  /** Noted in place of a row's hash: the key has had a before-image, and no after-image since. */
  private static final long UNPAIRED = 1;

  private static final long NO_ROW = 0;

  /** Beyond this, known changes count as overlap at once. */
  private static final long MOST_WAITING_BYTES = 16 << 20;

  private static final long CHANGE_OVERHEAD_BYTES = 600;

  private record Change(Image before, Image after) {
    long bytes() {
      return CHANGE_OVERHEAD_BYTES + before.row().buffer().length + after.row().buffer().length;
    }
  }

  private final DeltaFilter filter;
  private final ImageIdentity images;
  private final Consumer<Image> sink;
  private final Map<Long, List<Change>> waiting = new LinkedHashMap<>();
  private long waitingBytes;
  private OptionalLong justTakenBack = OptionalLong.empty();

  KeyChains(DeltaFilter filter, ImageIdentity images, Consumer<Image> sink) {
    this.filter = filter;
    this.images = images;
    this.sink = sink;
  }

  void take(Image image) {
    long key = images.key(image).first();
    boolean takesBack = image.mode().reversesSigns();
    // What follows the taking back of its row is new, whatever it looks like.
    boolean known =
        (takesBack || !justTakenBack.equals(OptionalLong.of(key)))
            && filter.knows(images.marked(image));
    justTakenBack = takesBack && !known ? OptionalLong.of(key) : OptionalLong.empty();
    if (known) {
      filter.markDelivered(images.marked(image));
      release(key);
    } else {
      deliverWaiting(key);
      deliver(key, image);
    }
  }

  /** A before-image and its after-image are overlap only together. */
  void takeChange(Image before, Image after) {
    long key = images.key(after).first();
    justTakenBack = OptionalLong.empty();
    Change change = new Change(before, after);
    if (filter.noted(hash(change)).isPresent()) {
      await(key, change);
      return;
    }
    boolean beforeKnown = filter.knows(images.marked(before));
    if (beforeKnown && filter.knows(images.marked(after))) {
      filter.markDelivered(images.marked(before));
      filter.markDelivered(images.marked(after));
      await(key, change);
      return;
    }
    deliverWaiting(key);
    if (beforeKnown && lastRow(key) == UNPAIRED) {
      // An earlier file has ended between the two.
      filter.markDelivered(images.marked(before));
    } else {
      deliver(key, before);
    }
    deliver(key, after);
  }

  /** Call it at the file's end. */
  void flush() {
    List.copyOf(waiting.keySet()).forEach(this::deliverWaiting);
  }

  private void await(long key, Change change) {
    List<Change> chain = waiting.get(key);
    long last = lastRow(key);
    long reached = chain == null ? last : hash(chain.get(chain.size() - 1).after());
    if (hash(change.before()) != reached || waitingBytes > MOST_WAITING_BYTES) {
      release(key);
    } else if (hash(change.after()) == last) {
      release(key).forEach(this::noteCircle);
      noteCircle(change);
    } else {
      Change kept = new Change(change.before().copy(), change.after().copy());
      waiting.computeIfAbsent(key, first -> new ArrayList<>()).add(kept);
      waitingBytes += kept.bytes();
    }
  }

  // A circle that was dropped may have been new. A later file can then show it more often than it
  // was counted, at a place from which the key has long moved on. So its changes are not counted.
  private void noteCircle(Change change) {
    filter.note(hash(change), 0, filter.stamp(change.after().row()));
  }

  private void deliverWaiting(long key) {
    for (Change change : release(key)) {
      deliver(key, change.before());
      deliver(key, change.after());
    }
  }

  @CanIgnoreReturnValue
  private List<Change> release(long key) {
    List<Change> chain = Objects.requireNonNullElse(waiting.remove(key), List.of());
    chain.forEach(change -> waitingBytes -= change.bytes());
    return chain;
  }

  private void deliver(long key, Image image) {
    filter.markNew(images.marked(image));
    if (image.mode() == RecordMode.BEFORE) {
      // However old it is, its after-image may still come.
      filter.note(key, UNPAIRED, StampField.UNSTAMPED);
    } else {
      filter.note(key, image.takesBack() ? NO_ROW : hash(image), filter.stamp(image.row()));
    }
    sink.accept(image);
  }

  private long lastRow(long key) {
    return filter.noted(key).orElse(NO_ROW);
  }

  /** Of the row that the image adds or takes back. */
  private long hash(Image image) {
    return Fingerprint.of(images.asAdded(image)).second();
  }

  private long hash(Change change) {
    return 31 * hash(change.before()) + hash(change.after());
  }
}
