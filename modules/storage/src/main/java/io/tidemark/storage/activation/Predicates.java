package io.tidemark.storage.activation;

import io.tidemark.model.selection.Selection;
import io.tidemark.model.selection.SelectionSql;
import java.util.function.UnaryOperator;

/** Selections as PostgreSQL predicates that are never NULL. */
public final class Predicates {
  private Predicates() {}

  public static String of(Selection selection, UnaryOperator<String> column) {
    return selection.isAll() ? "true" : "(" + indexable(selection, column) + ") IS TRUE";
  }

  /** For a WHERE clause, where NULL does no harm and an index may serve. */
  public static String indexable(Selection selection, UnaryOperator<String> column) {
    return SelectionSql.forStore(selection, column);
  }
}
