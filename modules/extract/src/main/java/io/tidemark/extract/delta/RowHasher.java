package io.tidemark.extract.delta;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Row;
import java.util.List;

/** Takes the fingerprints of some columns of rows. They are stored, so the hash is fixed. */
public final class RowHasher {
  private static final Hasher128 XXH3 = Hashing.xxh3_128();

  private final Projection hashed;

  public RowHasher(List<Column> columns, List<Column> hashed) {
    this.hashed = new Projection(columns, hashed);
  }

  public Fingerprint of(Row row) {
    return ofWhole(hashed.apply(row));
  }

  public static Fingerprint ofWhole(Row row) {
    HashValue128 hash = XXH3.hashBytesTo128Bits(row.buffer(), row.start(), row.end() - row.start());
    return new Fingerprint(hash.getMostSignificantBits(), hash.getLeastSignificantBits());
  }
}
