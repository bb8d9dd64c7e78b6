package io.tidemark.model.report;

import io.tidemark.model.selection.Selection;
import java.util.OptionalLong;

/**
 * Which rows of a store or of its change log to show, and how.
 *
 * @param where as written, not yet resolved
 * @param raw whether CSV leaves text that a spreadsheet would run as a formula unguarded
 */
public record RowQuery(
    boolean changeLog,
    Selection where,
    long offset,
    OptionalLong limit,
    Format format,
    boolean raw) {
  public enum Format {
    /** With a header. */
    CSV,
    /** One list of objects, with numbers exact. */
    JSON
  }
}
