package io.tidemark.extract.delta;

/** 128 bits that stand for a row or a key. */
public record Fingerprint(long first, long second) {
  /** Takes a fingerprint and its row's stamp. */
  interface Sink {
    void accept(long first, long second, long stamp);
  }
}
