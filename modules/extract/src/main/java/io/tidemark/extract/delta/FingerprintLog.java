package io.tidemark.extract.delta;

import io.tidemark.model.fingerprint.Fingerprint;
import io.tidemark.model.fingerprint.LongArray;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.pack.BatchWriter;
import io.tidemark.model.pack.PackageFormat;
import io.tidemark.model.pack.Packages;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.RowBuilder;
import java.nio.ByteBuffer;
import java.util.function.LongPredicate;

/**
 * The fingerprints that a load collects, and their stored form: rows of one field, which holds many
 * entries of three 64-bit words. The batch's count of rows is that of its entries.
 */
final class FingerprintLog implements AutoCloseable {
  private static final int WORDS = 3;
  private static final int ENTRIES_IN_A_ROW = 2048;

  private final LongArray words = new LongArray();
  private long end;

  long size() {
    return end / WORDS;
  }

  void add(long first, long second, long stamp) {
    words.set(end++, first);
    words.set(end++, second);
    words.set(end++, stamp);
  }

  void drainTo(Fingerprint.Sink sink) {
    for (long at = 0; at < end; at += WORDS) {
      sink.accept(words.get(at), words.get(at + 1), words.get(at + 2));
    }
    end = 0;
  }

  void dropBelow(long floor) {
    long before = end;
    end = 0;
    for (long at = 0; at < before; at += WORDS) {
      if (words.get(at + 2) >= floor) {
        add(words.get(at), words.get(at + 1), words.get(at + 2));
      }
    }
  }

  long countBelow(long stamp) {
    long count = 0;
    for (long at = 0; at < end; at += WORDS) {
      count += words.get(at + 2) < stamp ? 1 : 0;
    }
    return count;
  }

  /** Stores the entries whose stamp passes the test. */
  Batch write(Packages packages, LongPredicate wanted) {
    BatchWriter writer = new BatchWriter(packages);
    RowBuilder row = new RowBuilder();
    ByteBuffer entries =
        ByteBuffer.allocate((int) Math.min(size(), ENTRIES_IN_A_ROW) * WORDS * Long.BYTES);
    long count = 0;
    for (long at = 0; at < end; at += WORDS) {
      if (wanted.test(words.get(at + 2))) {
        entries.putLong(words.get(at)).putLong(words.get(at + 1)).putLong(words.get(at + 2));
        count++;
      }
      if (!entries.hasRemaining() || (at + WORDS == end && entries.position() > 0)) {
        writer.add(RecordMode.NEW, row.addBytes(entries.array(), 0, entries.position()).build());
        entries.clear();
      }
    }
    Batch batch = writer.finish();
    return new Batch(batch.id(), batch.packages(), count, batch.bytes(), batch.inline());
  }

  static void read(Packages packages, Batch batch, Fingerprint.Sink sink) {
    PackageFormat.read(
        packages,
        batch,
        (mode, row, fault) -> {
          ByteBuffer entries = ByteBuffer.wrap(row.buffer(), row.offset(0), row.length(0));
          while (entries.hasRemaining()) {
            sink.accept(entries.getLong(), entries.getLong(), entries.getLong());
          }
        });
  }

  @Override
  public void close() {
    words.close();
  }
}
