package io.tidemark.model.report;

import java.util.List;
import java.util.Locale;

/**
 * What {@code apply} or {@code drop} did, or would do.
 *
 * @param changes one for each definition that the command named
 */
public record PlanReport(boolean dryRun, List<Change> changes) {
  public enum Action {
    ADD,
    UPDATE,
    REBUILD,
    DROP,
    KEEP;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * One definition's change.
   *
   * @param kind connection, source or store
   * @param notes what changes, which kinds of change a source sees, and advice
   */
  public record Change(String kind, String name, Action action, List<String> notes) {}
}
