package io.tidemark.model.checksum;

import static java.util.stream.Collectors.joining;

import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.Shape;
import io.tidemark.model.selection.SelectionSql;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * PostgreSQL queries that sum up, bucket by bucket, a feed's share of a store and what that share
 * should be. Equal sums show that a bucket is right. Unequal ones only say where to look.
 */
public final class ChecksumSql {
  /** To run first. The planner cannot know that there are few buckets, and would sort all rows. */
  public static final String SETTINGS =
      "SET LOCAL enable_sort = off; SET LOCAL work_mem = '64MB'; SET LOCAL jit = off; SET LOCAL extra_float_digits = 1";

  private final Store store;
  private final Feed feed;
  private final Shape fields;
  private final Shape table;

  private ChecksumSql(Store store, Feed feed, Shape fields, Shape table) {
    this.store = store;
    this.feed = feed;
    this.fields = fields;
    this.table = table;
  }

  /**
   * Empty where the store's rows do not follow from this feed's present rows alone.
   *
   * @param fields the feed's
   * @param table the store's columns, with a mart's count of rows
   */
  public static Optional<ChecksumSql> of(Store store, Feed feed, Shape fields, Shape table) {
    return store.keepsFeedsApart() && (store.kind() == StoreKind.MART || !store.counts())
        ? Optional.of(new ChecksumSql(store, feed, fields, table))
        : Optional.empty();
  }

  public String ofStore(String from) {
    return sums(
        from,
        SelectionSql.forStore(feed.share().orElseThrow(), PostgresSql::name),
        PostgresSql::name);
  }

  /** For the feed's rows for which {@code where} holds. {@code field} gives a field's SQL. */
  public String ofFeed(String from, String where, UnaryOperator<String> field) {
    boolean mart = store.kind() == StoreKind.MART;
    String values =
        table.names().stream()
            .map(
                column ->
                    (mart && !table.key().contains(column)
                            ? total(column, field)
                            : value(column, field))
                        + " AS "
                        + PostgresSql.name(column))
            .collect(joining(", "));
    String groups =
        table.key().isEmpty()
            ? "()"
            : IntStream.of(table.indexesOf(table.key()))
                .mapToObj(index -> String.valueOf(index + 1))
                .collect(joining(", "));
    String rows =
        "(SELECT %s FROM %s WHERE %s AND %s%s) AS expected"
            .formatted(
                values,
                from,
                where,
                SelectionSql.forStore(feed.where(), field),
                mart ? " GROUP BY " + groups : "");
    return sums(rows, "true", PostgresSql::name);
  }

  /** A predicate on the store's rows. */
  public String storeRowsIn(Buckets buckets) {
    return buckets.contain(bucket(PostgresSql::name));
  }

  /** A predicate on the feed's rows. */
  public String feedRowsIn(Buckets buckets, UnaryOperator<String> field) {
    return buckets.contain(bucket(column -> value(column, field)));
  }

  // Text is hashed as it is stored, so databases of two encodings must not seem to hash alike.
  private String sums(String from, String where, UnaryOperator<String> column) {
    return """
        SELECT %s, concat(count(*), ' ', sum(%s), ' ', getdatabaseencoding())
        FROM %s WHERE %s GROUP BY 1"""
        .formatted(bucket(column), RowHash.of(hashed(table.names(), column)), from, where);
  }

  private String bucket(UnaryOperator<String> column) {
    return "(%s & %d)".formatted(RowHash.combined(hashed(table.key(), column)), Buckets.COUNT - 1);
  }

  private List<RowHash.Value> hashed(List<String> names, UnaryOperator<String> column) {
    // Rows whose keys are equal belong together, however they spell them.
    return names.stream()
        .map(
            name ->
                new RowHash.Value(
                    column.apply(name),
                    table.column(name).type(),
                    store.summed().contains(name) || table.key().equals(names)))
        .toList();
  }

  private String total(String column, UnaryOperator<String> field) {
    return store.shape().find(column).isEmpty()
        ? "count(*)"
        : "CAST(coalesce(sum(%s), 0) AS %s)"
            .formatted(value(column, field), table.column(column).type().sql());
  }

  private String value(String column, UnaryOperator<String> field) {
    return feed.sql(table.column(column), fields, field);
  }
}
