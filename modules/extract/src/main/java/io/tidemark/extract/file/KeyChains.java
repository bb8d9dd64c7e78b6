package io.tidemark.extract.file;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.extract.delta.DeltaFilter;
import io.tidemark.extract.delta.StampField;
import io.tidemark.model.fingerprint.Fingerprint;
import io.tidemark.model.fingerprint.FingerprintTable;
import io.tidemark.model.row.RecordMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Picks the new images of one file where images add rows and take them back. For one thread.
 *
 * <p>An image that equals a delivered one is usually overlap. But a key can go from 1 to 2, back,
 * and to 2 again within one stamp. So the state in which each key was left is noted, and a known
 * image that continues from there waits. If the file leads the key back to that state, all that
 * waited was overlap. If it does not, it was new.
 */
final class KeyChains implements AutoCloseable {
  // A state is a hash of the key's row, or else the stamp at which that was taken back.
  private static final long UNKNOWN = 0;
  private static final long GONE = 1;

  /** The key has had two rows at a time, so no image is said to continue from its state. */
  private static final long TANGLED = 2;

  private static final int FLAG_BITS = 2;

  /** Beyond this, images stop waiting and count as new. They add up to nothing if they are not. */
  private static final long MOST_WAITING_BYTES = 16 << 20;

  private static final long IMAGE_OVERHEAD_BYTES = 300;

  private final DeltaFilter filter;
  private final ImageIdentity images;
  private final Consumer<Image> sink;
  private final Map<Fingerprint, List<Image>> waiting = new LinkedHashMap<>();
  private final FingerprintTable continued = new FingerprintTable(0);
  private long waitingBytes;

  KeyChains(DeltaFilter filter, ImageIdentity images, Consumer<Image> sink) {
    this.filter = filter;
    this.images = images;
    this.sink = sink;
  }

  void take(Image image) {
    take(image, isKnown(image));
  }

  /** A before-image and its after-image are overlap only together. */
  void takeChange(Image before, Image after) {
    boolean beforeKnown = isKnown(before);
    boolean bothKnown = beforeKnown && isKnown(after);
    // An earlier file may have ended between the two.
    take(before, bothKnown || (beforeKnown && (state(images.key(before)) & GONE) != 0));
    take(after, bothKnown);
  }

  /** Delivers all that waits. */
  void flush() {
    List.copyOf(waiting.keySet()).forEach(this::deliverWaiting);
  }

  private void take(Image image, boolean known) {
    Fingerprint key = images.key(image);
    if (!known) {
      deliverWaiting(key);
      deliver(key, image);
    } else if (continued.contains(key) && follows(state(key), image)) {
      deliver(key, image);
    } else {
      filter.markDelivered(images.marked(image));
      await(key, image);
    }
  }

  private void await(Fingerprint key, Image image) {
    List<Image> chain = waiting.get(key);
    long state = state(key);
    if (!follows(chain == null ? state : stateAfter(chain.get(chain.size() - 1)), image)) {
      release(key);
    } else if (stateAfter(image) == state) {
      release(key).forEach(this::noteCircle);
      noteCircle(image);
    } else {
      waiting.computeIfAbsent(key, first -> new ArrayList<>()).add(image.copy());
      waitingBytes += bytes(image);
      if (waitingBytes > MOST_WAITING_BYTES) {
        flush();
      }
    }
  }

  // A circle that was dropped may have been new. A later file can show it more often than it was
  // counted, at a place from which the key has long moved on.
  private void noteCircle(Image image) {
    filter.note(circle(image), 0, filter.stamp(image.row()));
  }

  private boolean isKnown(Image image) {
    return filter.knows(images.marked(image)) || filter.noted(circle(image)).isPresent();
  }

  private long circle(Image image) {
    return Fingerprint.of(images.marked(image)).second();
  }

  private void deliverWaiting(Fingerprint key) {
    release(key).forEach(image -> deliver(key, image));
  }

  @CanIgnoreReturnValue
  private List<Image> release(Fingerprint key) {
    List<Image> chain = Objects.requireNonNullElse(waiting.remove(key), List.of());
    chain.forEach(image -> waitingBytes -= bytes(image));
    return chain;
  }

  private void deliver(Fingerprint key, Image image) {
    filter.markNew(images.marked(image));
    long state = state(key);
    boolean secondRow = !image.takesBack() && state != UNKNOWN && (state & GONE) == 0;
    filter.note(
        key.first(),
        stateAfter(image) | (secondRow ? TANGLED : state & TANGLED),
        // However old a before-image is, its after-image may still come.
        image.mode() == RecordMode.BEFORE ? StampField.UNSTAMPED : filter.stamp(image.row()));
    continued.addIfAbsent(key);
    sink.accept(image);
  }

  private long state(Fingerprint key) {
    return filter.noted(key.first()).orElse(UNKNOWN);
  }

  private boolean follows(long state, Image image) {
    if (image.mode() == RecordMode.DELETE) {
      return state != UNKNOWN && (state & (GONE | TANGLED)) == 0;
    }
    return state == (image.takesBack() ? having(image) : gone(image));
  }

  private long stateAfter(Image image) {
    return image.takesBack() ? gone(image) : having(image);
  }

  private long having(Image image) {
    return Fingerprint.of(images.asAdded(image)).first() << FLAG_BITS;
  }

  private long gone(Image image) {
    return filter.stamp(image.row()) << FLAG_BITS | GONE;
  }

  private static long bytes(Image image) {
    return IMAGE_OVERHEAD_BYTES + image.row().end() - image.row().start();
  }

  @Override
  public void close() {
    continued.close();
  }
}
