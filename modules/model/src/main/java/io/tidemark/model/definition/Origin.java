package io.tidemark.model.definition;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** Where a source's rows come from. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Origin.Table.class, name = "table"),
  @JsonSubTypes.Type(value = Origin.Query.class, name = "query"),
  @JsonSubTypes.Type(value = Origin.FileSet.class, name = "files"),
  @JsonSubTypes.Type(value = Origin.Push.class, name = "push")
})
public sealed interface Origin {
  /** A table or a query. */
  sealed interface Relation extends Origin {
    String connection();
  }

  /** {@code table} is written as in the source's SQL. */
  record Table(String connection, String table) implements Relation {}

  record Query(String connection, String sql) implements Relation {}

  /** {@code pattern} is a glob that starts at {@code folder}, which is absolute and literal. */
  record FileSet(String folder, String pattern, FileFormat format) implements Origin {}

  record Push(FileFormat format) implements Origin {}
}
