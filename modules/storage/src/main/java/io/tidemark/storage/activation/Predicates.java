package io.tidemark.storage.activation;

import io.tidemark.model.selection.Selection;
import io.tidemark.model.selection.SelectionSql;
import java.util.function.UnaryOperator;

/** Selections as PostgreSQL predicates that are never NULL. */
public final class Predicates {
  private Predicates() {}

  /** In a WHERE clause NULL does no harm, and {@link SelectionSql#forStore} lets an index serve. */
  public static String of(Selection selection, UnaryOperator<String> column) {
    return selection.isAll()
        ? "true"
        : "(" + SelectionSql.forStore(selection, column) + ") IS TRUE";
  }
}
