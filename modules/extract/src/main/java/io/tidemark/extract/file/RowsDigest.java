package io.tidemark.extract.file;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.fingerprint.KeyHasher;
import io.tidemark.model.pack.Fault;
import io.tidemark.model.pack.ImageSink;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.Shape;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Digests a file's rows, whatever their order and spelling, so that a file saved again is known.
 */
final class RowsDigest implements ImageSink {
  private static final Hasher64 HASHER = Hashing.xxh3_64();
  private static final Set<RecordMode> STATES =
      Set.of(RecordMode.AFTER, RecordMode.NEW, RecordMode.DELETE);

  private final long openingCount;
  private final @Nullable KeyHasher keys;
  private long count;
  private long sum;
  private long keySum;
  private Value opening = Value.NONE;

  /** {@code keys} digests only the keys where a row takes the place of its key's earlier one. */
  record Value(long count, long sum, long keys) {
    static final Value NONE = new Value(0, 0, 0);

    /** Of a file that could not be read. It equals that of no file that can. */
    static final Value UNKNOWN = new Value(-1, 0, 0);
  }

  /** Also digests the first {@code openingCount} rows on their own. */
  RowsDigest(SourceDefinition source, Shape shape, long openingCount) {
    boolean states = STATES.containsAll(source.images()) && !shape.key().isEmpty();
    keys = states ? new KeyHasher(shape) : null;
    this.openingCount = openingCount;
  }

  @Override
  public void accept(RecordMode mode, Row row, @Nullable Fault fault) {
    // Columns that the source gains are NULL at the end of older files' rows.
    int fields = row.fields();
    while (fields > 0 && row.isNull(fields - 1)) {
      fields--;
    }
    int start = row.fieldStart(0);
    long hash = HASHER.hashBytesToLong(row.buffer(), start, row.fieldStart(fields) - start);
    sum += (hash + (fault == null ? 0 : fault.texts().hashCode())) * (2L * mode.code() + 1);
    keySum = keys == null ? sum : keySum + keys.of(row).first();
    if (++count == openingCount) {
      opening = value();
    }
  }

  Value value() {
    return new Value(count, sum, keySum);
  }

  Value opening() {
    return opening;
  }
}
