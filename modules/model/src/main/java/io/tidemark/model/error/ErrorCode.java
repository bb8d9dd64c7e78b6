package io.tidemark.model.error;

/** The kinds of failure. Each has one HTTP status and one exit status, wherever it arises. */
public enum ErrorCode {
  /** Wrong usage or configuration. */
  INVALID(400, 2),
  UNAUTHORIZED(401, 1),
  FORBIDDEN(403, 1),
  NOT_FOUND(404, 2),
  /** Well formed, but it would make data wrong or does not fit the present state. */
  REFUSED(409, 1),
  CANCELLED(409, 1),
  /** The history that was asked for is no longer kept. */
  GONE(410, 1),
  TOO_LARGE(413, 1),
  /** A row, a file or a source's structure cannot be taken as it is. */
  BAD_DATA(422, 1),
  BUSY(429, 1),
  INTERNAL(500, 1),
  /** A database or node is away. */
  UNAVAILABLE(503, 1);

  private final int httpStatus;
  private final int exitStatus;

  ErrorCode(int httpStatus, int exitStatus) {
    this.httpStatus = httpStatus;
    this.exitStatus = exitStatus;
  }

  public int httpStatus() {
    return httpStatus;
  }

  public int exitStatus() {
    return exitStatus;
  }

  /** Whether the same work may succeed later with nobody's help. */
  public boolean retriable() {
    return this == BUSY || this == UNAVAILABLE;
  }

  /** An exception of this kind. Both texts are whole sentences, and neither holds a secret. */
  public TidemarkException because(String cause, String remedy) {
    return new TidemarkException(new Problem(this, cause, remedy), null);
  }

  public TidemarkException because(String cause, String remedy, Throwable origin) {
    return new TidemarkException(new Problem(this, cause, remedy), origin);
  }
}
