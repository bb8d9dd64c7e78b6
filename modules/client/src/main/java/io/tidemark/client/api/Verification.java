package io.tidemark.client.api;

import io.tidemark.model.error.Problem;
import io.tidemark.model.report.VerifyReport;
import java.util.Optional;
import java.util.UUID;

/** A comparison of a store with its feeds. It is over once it has a report or a problem. */
public record Verification(
    UUID id, String store, Optional<VerifyReport> report, Optional<Problem> problem) {
  public boolean isOver() {
    return report.isPresent() || problem.isPresent();
  }
}
