package io.tidemark.client.api;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;

/** A {@link Problem} in the form of RFC 9457. */
public record ProblemDocument(
    String type, String title, int status, String detail, ErrorCode code, String remedy) {
  public static final String MEDIA_TYPE = "application/problem+json";

  public Problem problem() {
    return new Problem(code, detail, remedy);
  }
}
