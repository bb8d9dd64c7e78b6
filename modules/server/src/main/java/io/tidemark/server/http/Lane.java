package io.tidemark.server.http;

/** A kind of work with threads of its own, so that a flood of one kind starves no other. */
public enum Lane {
  LIVENESS(1, 256, "liveness checks"),
  READINESS(2, 64, "readiness checks"),
  TOKENS(2, 256, "token checks"),
  QUICK(16, 256, "calls"),
  /** Pushes that are read whole. Many at once share their commits. */
  PUSH(64, 256, "pushes"),
  /** Calls that mostly wait for work that is done elsewhere. */
  WAITING(128, 64, "waiting calls"),
  /** Changes that take as long as the data is large. */
  SLOW(4, 32, "long changes"),
  UPLOAD(4, 32, "large uploads"),
  EXPORT(3, 32, "exports"),
  PACKAGES(4, 256, "package downloads"),
  VERIFY(2, 16, "verifications");

  final int threads;
  final int queue;
  final String work;

  Lane(int threads, int queue, String work) {
    this.threads = threads;
    this.queue = queue;
    this.work = work;
  }
}
