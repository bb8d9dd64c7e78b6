package io.tidemark.extract.database.postgres;

import static java.util.stream.Collectors.joining;

import io.tidemark.extract.database.RowSize;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.PostgresSql;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Has the source refuse a row that is too large, since the driver would read it into the heap. */
final class RowLimit {
  private static final String SIGN = "tidemark row size ";
  private static final Pattern REFUSAL = Pattern.compile(SIGN + "(\\d+)");

  private RowLimit() {}

  /** The query, made to fail at such a row. Stored values know their size without being read. */
  static String guard(String query, List<Column> columns) {
    String size =
        IntStream.range(0, columns.size())
            .mapToObj(i -> sizeOf("c" + i, columns.get(i).type()))
            .flatMap(Optional::stream)
            .collect(joining(" + "));
    if (size.isEmpty()) {
      return query;
    }
    // Plain SQL has no way to raise an error but a cast that fails.
    return "SELECT * FROM (%s) q (%s) WHERE CASE WHEN %3$s > %4$d THEN (%5$s || %3$s)::boolean ELSE true END"
        .formatted(
            query,
            IntStream.range(0, columns.size()).mapToObj(i -> "c" + i).collect(joining(", ")),
            size,
            RowSize.LIMIT,
            PostgresSql.literal(SIGN));
  }

  private static Optional<String> sizeOf(String column, ColumnType type) {
    return switch (type.kind()) {
      case TEXT, BYTEA ->
          type.modifiers().isEmpty()
              ? Optional.of("coalesce(octet_length(" + column + "), 0)::bigint")
              : Optional.empty();
      // This is the size as stored, which may be compressed.
      case OTHER -> Optional.of("coalesce(pg_column_size(" + column + "), 0)::bigint");
      default -> Optional.empty();
    };
  }

  /** Throws a clear error if the failure is the guard's. */
  static void explain(SQLException failure) {
    Matcher refusal = REFUSAL.matcher(String.valueOf(failure.getMessage()));
    if (refusal.find()) {
      throw RowSize.refusal(Long.parseLong(refusal.group(1)));
    }
  }
}
