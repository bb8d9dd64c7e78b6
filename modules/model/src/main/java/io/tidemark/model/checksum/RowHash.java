package io.tidemark.model.checksum;

import static java.util.stream.Collectors.joining;

import io.tidemark.model.row.ColumnType;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The PostgreSQL expression of a 64-bit hash of some values. It is made of the hash functions of
 * indexes, which cost a fraction of printing a row, with their blind spots covered.
 */
final class RowHash {
  private RowHash() {}

  /** With {@code byValue}, for a sum, 1.0 and 1.00 are the same. */
  record Value(String sql, ColumnType type, boolean byValue) {}

  /** Each value is hashed with its place, so values that swap columns show. */
  static String combined(List<Value> values) {
    return IntStream.rangeClosed(1, values.size())
        .mapToObj(place -> " # coalesce(%s, %d)".formatted(of(values.get(place - 1), place), place))
        .collect(joining("", "(CAST(0 AS bigint)", ")"));
  }

  /** Mixed once more, so that values that swap rows show in a sum of hashes. */
  static String of(List<Value> values) {
    return mixed(combined(values), 0);
  }

  private static String of(Value value, int place) {
    String sql = value.sql();
    return switch (value.type().kind()) {
      case SMALLINT, INTEGER, BIGINT -> mixed(sql, place);
      case TEXT -> "hashtextextended(CAST(%s AS text) COLLATE \"C\", %d)".formatted(sql, place);
      // The hash of a numeric ignores its sign and its scale, and barely mixes its magnitude.
      case NUMERIC ->
          value.byValue() || !value.type().modifiers().isEmpty()
              ? mixed(
                  "hash_numeric_extended(%1$s, 2 + CAST(%1$s < 0 AS integer) * 2)".formatted(sql),
                  place)
              : ofBytes("numeric_send(" + sql + ")", place);
      case DATE ->
          mixed(
              "CASE WHEN isfinite(%1$s) THEN %1$s - DATE '2000-01-01' ELSE %2$d + CAST(%1$s = 'infinity' AS integer) END"
                  .formatted(sql, Long.MAX_VALUE - 1),
              place);
      case TIMESTAMP -> ofBytes("timestamp_send(" + sql + ")", place);
      case TIMESTAMPTZ -> ofBytes("timestamptz_send(" + sql + ")", place);
      default -> ofBytes("record_send(ROW(" + sql + "))", place);
    };
  }

  // All 64 bits of a seed count, while hashint8 folds the halves of its argument together.
  private static String mixed(String number, int place) {
    return "hashint4extended(%d, %s)".formatted(place, number);
  }

  // SQL can reach the hash of a bytea only through an array.
  private static String ofBytes(String bytes, int place) {
    return "hash_array_extended(ARRAY[%s], %d)".formatted(bytes, place);
  }
}
