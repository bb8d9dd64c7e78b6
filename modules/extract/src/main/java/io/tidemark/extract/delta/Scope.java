package io.tidemark.extract.delta;

import io.tidemark.model.selection.Selection;
import java.util.List;

/**
 * Which rows a request is for. Each list stands for the union of its selections.
 *
 * @param read the rows that are delivered
 * @param covered all rows that belong in the stores, which may be more
 * @param opening whether the request holds all that the stores will have of {@code read}
 */
public record Scope(List<Selection> read, List<Selection> covered, boolean opening) {
  public static Scope changes(List<Selection> selections) {
    return new Scope(selections, selections, false);
  }

  public static Scope stock(List<Selection> selections) {
    return new Scope(selections, selections, true);
  }

  public Scope within(Selection selection) {
    return new Scope(
        read.stream().map(selection::and).toList(),
        covered.stream().map(selection::and).toList(),
        opening);
  }
}
