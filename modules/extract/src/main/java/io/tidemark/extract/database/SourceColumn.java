package io.tidemark.extract.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.PostgresSql;
import java.util.Optional;

/**
 * A column of a table or query, with the PostgreSQL type in which it travels.
 *
 * @param cast the SQL type that it must be cast to at the source, to be read or compared
 * @param refusal why it cannot be read, as a clause: "its type xyz has no exact counterpart"
 * @param foldsCase whether the source takes different spellings for equal
 * @param indexed false only where it is known that no index starts with it
 */
public record SourceColumn(
    Column column,
    Optional<String> cast,
    Optional<String> refusal,
    boolean foldsCase,
    boolean indexed) {
  public String name() {
    return column.name();
  }

  public ColumnType type() {
    return column.type();
  }

  /** Why no store can hold it, as a clause. */
  public Optional<String> whyNotStorable() {
    return name().getBytes(UTF_8).length > PostgresSql.MAX_NAME_BYTES
        ? Optional.of("its name is longer than " + PostgresSql.MAX_NAME_BYTES + " bytes")
        : refusal;
  }

  /** The {@link #refusal} of a column whose type a dialect may have found no counterpart for. */
  public static Optional<String> refusalUnless(Optional<ColumnType> counterpart, String typeName) {
    return counterpart.isPresent()
        ? Optional.empty()
        : Optional.of("its type " + typeName + " has no exact counterpart");
  }
}
