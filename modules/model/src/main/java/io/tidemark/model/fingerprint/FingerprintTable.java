package io.tidemark.model.fingerprint;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.OptionalLong;

/** A multiset of fingerprints, by open addressing. Any number fit in a small heap. */
public final class FingerprintTable implements AutoCloseable {
  // A slot's words. Its count is kept plus one, so that zero marks a slot that was never used.
  private static final int SECOND = 1;
  private static final int TAG = 2;
  private static final int COUNT = 3;
  private static final int WORDS = 4;

  private LongArray words = new LongArray();
  private long slots;
  private long used;
  private long size;

  public FingerprintTable(long expected) {
    slots = Math.max(16, expected + expected / 2);
  }

  /** How many it holds, each as often as it was added and not taken. */
  public long size() {
    return size;
  }

  public void add(Fingerprint print) {
    add(print.first(), print.second(), 0);
  }

  /** Adds a fingerprint with a number that {@link #forEach} gives back. */
  public void add(long first, long second, long tag) {
    insert(first, second, tag, 1);
    size++;
  }

  /** Adds it unless it is there, and says whether it did. */
  @CanIgnoreReturnValue
  public boolean addIfAbsent(Fingerprint print) {
    boolean absent = !contains(print);
    if (absent) {
      add(print);
    }
    return absent;
  }

  public boolean contains(Fingerprint print) {
    return size > 0 && words.get(find(print.first(), print.second()) + COUNT) > 1;
  }

  /** Removes one occurrence, and says whether there was one. */
  @CanIgnoreReturnValue
  public boolean take(Fingerprint print) {
    return size > 0 && takeAt(find(print.first(), print.second()));
  }

  /** Removes every fingerprint that starts with {@code first}. */
  public void removeAll(long first) {
    for (long at = home(first); size > 0 && words.get(at + COUNT) != 0; at = after(at)) {
      if (words.get(at) == first) {
        size -= words.get(at + COUNT) - 1;
        words.set(at + COUNT, 1);
      }
    }
  }

  /** Puts a fingerprint in the place of all that start with its {@code first}. */
  public void replaceAll(long first, long second, long tag) {
    removeAll(first);
    // In one of their slots, or a key with many versions would leave an ever longer run to search.
    for (long at = home(first); used > 0 && words.get(at + COUNT) != 0; at = after(at)) {
      if (words.get(at) == first) {
        words.set(at + SECOND, second);
        break;
      }
    }
    add(first, second, tag);
  }

  /** The second half of a fingerprint that starts with {@code first}. */
  public OptionalLong anySecond(long first) {
    return any(first, SECOND);
  }

  public OptionalLong anyTag(long first) {
    return any(first, TAG);
  }

  private OptionalLong any(long first, int word) {
    for (long at = home(first); size > 0 && words.get(at + COUNT) != 0; at = after(at)) {
      if (words.get(at) == first && words.get(at + COUNT) > 1) {
        return OptionalLong.of(words.get(at + word));
      }
    }
    return OptionalLong.empty();
  }

  public void forEach(Fingerprint.Sink sink) {
    for (long at = 0; size > 0 && at < slots * WORDS; at += WORDS) {
      for (long count = words.get(at + COUNT); count > 1; count--) {
        sink.accept(words.get(at), words.get(at + SECOND), words.get(at + TAG));
      }
    }
  }

  private boolean takeAt(long at) {
    long count = words.get(at + COUNT);
    if (count <= 1) {
      return false;
    }
    words.set(at + COUNT, count - 1);
    size--;
    return true;
  }

  private void insert(long first, long second, long tag, long occurrences) {
    if (used * 4 > slots * 3) {
      grow();
    }
    long at = find(first, second);
    long count = words.get(at + COUNT);
    if (count == 0) {
      words.set(at, first);
      words.set(at + SECOND, second);
      used++;
    }
    words.set(at + TAG, tag);
    words.set(at + COUNT, Math.max(count, 1) + occurrences);
  }

  private long find(long first, long second) {
    long at = home(first);
    while (words.get(at + COUNT) != 0
        && (words.get(at) != first || words.get(at + SECOND) != second)) {
      at = after(at);
    }
    return at;
  }

  // By the low bits, which keeps entries that come in another table's order from piling up.
  private long home(long first) {
    return (first >>> 1) % slots * WORDS;
  }

  private long after(long at) {
    return at + WORDS == slots * WORDS ? 0 : at + WORDS;
  }

  private void grow() {
    try (LongArray old = words) {
      long end = slots * WORDS;
      words = new LongArray();
      slots *= 2;
      used = 0;
      for (long at = 0; at < end; at += WORDS) {
        if (old.get(at + COUNT) > 1) {
          insert(old.get(at), old.get(at + SECOND), old.get(at + TAG), old.get(at + COUNT) - 1);
        }
      }
    }
  }

  @Override
  public void close() {
    words.close();
  }
}
