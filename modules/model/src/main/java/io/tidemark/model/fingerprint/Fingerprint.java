package io.tidemark.model.fingerprint;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import io.tidemark.model.row.Row;

/** 128 bits that stand for a row or a key. They are stored, so the hash is fixed. */
public record Fingerprint(long first, long second) {
  private static final Hasher128 XXH3 = Hashing.xxh3_128();

  /** Takes a fingerprint and the number that is kept with it, such as its row's stamp. */
  public interface Sink {
    void accept(long first, long second, long tag);
  }

  public static Fingerprint of(Row row) {
    return of(row.buffer(), row.start(), row.end());
  }

  /** Of the bytes from one index (inclusive) to another (exclusive). */
  public static Fingerprint of(byte[] bytes, int from, int to) {
    HashValue128 hash = XXH3.hashBytesTo128Bits(bytes, from, to - from);
    return new Fingerprint(hash.getMostSignificantBits(), hash.getLeastSignificantBits());
  }
}
