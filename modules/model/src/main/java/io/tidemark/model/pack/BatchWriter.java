package io.tidemark.model.pack;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.json.Json;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowBuilder;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Cuts images into packages and stores them. For one thread. */
public final class BatchWriter implements ImageSink {
  /** The content at which a package is closed. */
  public static final int PACKAGE_BYTES = 2 << 20;

  /** The largest row that Tidemark moves. */
  public static final int MAX_ROW_BYTES = 16 << 20;

  private static final int INLINE_BYTES = 512;

  private final Packages store;
  private final int packageBytes;
  private final UUID id = newId();
  private byte[] content = new byte[1024];
  private int length;
  private int packages;
  private long rows;
  private long bytes;

  public BatchWriter(Packages store) {
    this(store, PACKAGE_BYTES);
  }

  public BatchWriter(Packages store, int packageBytes) {
    this.store = store;
    this.packageBytes = packageBytes;
  }

  public UUID id() {
    return id;
  }

  /** How many packages are stored so far. */
  public int packages() {
    return packages;
  }

  public long rows() {
    return rows;
  }

  public void add(RecordMode mode, Row row) {
    accept(mode, row, null);
  }

  @Override
  public void accept(RecordMode mode, Row row, @Nullable Fault fault) {
    int size = row.end() - row.start();
    if (size > MAX_ROW_BYTES) {
      throw ErrorCode.TOO_LARGE.because(
          "row "
              + (rows + 1)
              + " has "
              + size
              + " bytes, and the limit is "
              + (MAX_ROW_BYTES >> 20)
              + " MB.",
          "Leave the large column out with \"fields\", or the row with \"select\".");
    }
    if (length > 0 && length + size >= packageBytes) {
      flush();
    }
    reserve(1 + size);
    content[length++] = (byte) (mode.code() | (fault == null ? 0 : PackageFormat.FAULTY));
    append(row);
    if (fault != null) {
      append(new RowBuilder().addText(Json.write(fault)).build());
    }
    rows++;
  }

  /** Stores what is left. */
  public Batch finish() {
    if (rows == 0) {
      return Batch.EMPTY;
    } else if (packages == 0 && length <= INLINE_BYTES) {
      byte[] data = PackageFormat.compress(content, length);
      return new Batch(
          id, 1, rows, data.length, Optional.of(Base64.getEncoder().encodeToString(data)));
    } else if (length > 0) {
      flush();
    }
    return new Batch(id, packages, rows, bytes);
  }

  // It starts with the time, so that the indexes on batches grow at their end. 74 bits are random.
  private static UUID newId() {
    UUID random = UUID.randomUUID();
    return new UUID(
        System.currentTimeMillis() << 16 | (random.getMostSignificantBits() & 0xFFFF),
        random.getLeastSignificantBits());
  }

  private void append(Row row) {
    int size = row.end() - row.start();
    reserve(size);
    System.arraycopy(row.buffer(), row.start(), content, length, size);
    length += size;
  }

  private void reserve(int more) {
    if (length + more > content.length) {
      content =
          Arrays.copyOf(
              content, Math.max(length + more, Math.min(content.length * 4, packageBytes)));
    }
  }

  private void flush() {
    byte[] data = PackageFormat.compress(content, length);
    store.write(id, packages++, data);
    bytes += data.length;
    length = 0;
  }
}
