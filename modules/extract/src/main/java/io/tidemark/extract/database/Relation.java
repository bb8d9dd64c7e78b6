package io.tidemark.extract.database;

import io.tidemark.model.row.Names;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A table, view or query as its database describes it.
 *
 * @param from its SQL in a FROM clause, before the alias
 * @param uniqueKeys the sets of columns in which the database lets no two rows be equal, NULL
 *     counting as a value
 * @param tables the SQL names of what a dialect locks before its snapshot
 * @param blindness why rows may reach it from transactions that a probe does not show, as a clause
 * @param notes advice for users
 */
public record Relation(
    String from,
    List<SourceColumn> columns,
    List<String> primaryKey,
    List<Set<String>> uniqueKeys,
    List<String> tables,
    Optional<String> blindness,
    List<String> notes) {
  /** A query as {@link #from}. The line breaks end a comment on its last line. */
  public static String subquery(String sql) {
    return "(\n" + sql + "\n)";
  }

  public List<String> names() {
    return columns.stream().map(SourceColumn::name).toList();
  }

  /** The column that a user's spelling names. {@code what} is a noun, such as "key field". */
  public SourceColumn resolve(String what, String written) {
    List<String> names = names();
    return columns.get(names.indexOf(Names.resolve(what, written, names)));
  }

  public SourceColumn column(String name) {
    return resolve("field", name);
  }

  public List<SourceColumn> resolveAll(String what, Collection<String> written) {
    return written.stream().map(name -> resolve(what, name)).distinct().toList();
  }
}
