package io.tidemark.model.fingerprint;

import io.tidemark.model.error.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers that start as zeros and grow as they are set: 2 MB in the heap, the rest in a file. */
public final class LongArray implements AutoCloseable {
  private static final int SEGMENT_BITS = 18;
  private static final int SEGMENT = 1 << SEGMENT_BITS;

  private long[] head = new long[64];
  private final List<LongBuffer> mapped = new ArrayList<>();
  private @Nullable FileChannel file;

  public long get(long index) {
    if (index < SEGMENT) {
      return index < head.length ? head[(int) index] : 0;
    }
    return segment(index).get((int) index & (SEGMENT - 1));
  }

  public void set(long index, long value) {
    if (index >= SEGMENT) {
      segment(index).put((int) index & (SEGMENT - 1), value);
      return;
    }
    if (index >= head.length) {
      head = Arrays.copyOf(head, Integer.highestOneBit((int) index) * 2);
    }
    head[(int) index] = value;
  }

  private LongBuffer segment(long index) {
    int number = (int) (index >>> SEGMENT_BITS) - 1;
    while (mapped.size() <= number) {
      mapped.add(mapNext());
    }
    return mapped.get(number);
  }

  private LongBuffer mapNext() {
    try {
      if (file == null) {
        file =
            FileChannel.open(
                Files.createTempFile("tidemark-hashes", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
      }
      long bytes = (long) SEGMENT * Long.BYTES;
      return file.map(FileChannel.MapMode.READ_WRITE, mapped.size() * bytes, bytes)
          .order(ByteOrder.nativeOrder())
          .asLongBuffer();
    } catch (IOException e) {
      throw ErrorCode.UNAVAILABLE.because(
          "Could not write a temporary file: " + e.getMessage(),
          "Make room in the folder that java.io.tmpdir names.",
          e);
    }
  }

  @Override
  public void close() {
    mapped.clear();
    try (FileChannel open = file) {
      file = null;
      if (open != null) {
        // Java unmaps only when it collects garbage; this gives the memory and the disk back now.
        open.truncate(0);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
