package io.tidemark.storage.activation;

import static java.util.stream.Collectors.joining;

import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.configuration.StoreTables;
import io.tidemark.model.definition.FieldValue;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.request.Content;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Shape;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How the staged images of a feed become rows of a store: {@code where}, {@code map} and modes. */
public final class Mapping {
  private static final long MANY_ROWS = 2_000;

  private final Store store;
  private final Feed feed;
  private final Stage stage;

  public Mapping(Store store, Feed feed, Stage stage) {
    this.store = store;
    this.feed = feed;
    this.stage = stage;
  }

  /** The fields of a feed's images that a store needs. */
  public static Predicate<String> needed(Feed feed, Content content) {
    boolean checksKey = content.keys() == Content.Keys.DECLARED;
    return field ->
        feed.values().containsValue(new FieldValue.Field(field))
            || feed.where().fields().contains(field)
            || (checksKey && content.shape().key().contains(field));
  }

  /** The store's columns for which images of this shape have a value. */
  public static Set<String> filled(Feed feed, Shape shape) {
    return feed.values().keySet().stream()
        .filter(column -> field(feed, column).map(shape.names()::contains).orElse(true))
        .collect(Collectors.toUnmodifiableSet());
  }

  /** The feed's field that fills a column, unless a constant or nothing does. */
  public static Optional<String> field(Feed feed, String column) {
    return feed.values().get(column) instanceof FieldValue.Field field
        ? Optional.of(field.name())
        : Optional.empty();
  }

  /** The plan that applies the staged images. */
  public Plan plan(Layout layout, Optional<Selection> replaced, Content.Keys keys, boolean merged) {
    Set<Plan.Trait> traits = EnumSet.noneOf(Plan.Trait.class);
    if (merged) {
      traits.add(Plan.Trait.MERGED);
    }
    if (stage.rows() >= MANY_ROWS) {
      traits.add(Plan.Trait.MANY);
    }
    if (keys != Content.Keys.REPEATED && coversFeedKey()) {
      traits.add(Plan.Trait.UNIQUE);
    }
    Set<String> filled = new HashSet<>(filled(feed, stage.shape()));
    filled.addAll(store.summed());
    if (store.kind() == StoreKind.MART) {
      filled.add(StoreTables.ROW_COUNT);
    }
    return plan(layout, filled, replaced, traits);
  }

  /** The plan that only fills some columns of the rows that are there. */
  public Plan filling(Layout layout, Set<String> columns) {
    return plan(layout, columns, Optional.empty(), EnumSet.of(Plan.Trait.FILLS_ONLY));
  }

  /** A statement that keeps the staged images in a staging store's inbound table. */
  public String receive(Layout inbound) {
    return """
        INSERT INTO %s (%s) SELECT step, seq, %s, %s FROM %s
        WHERE mode <> 'K' AND %s AND (mode = 'D' OR %s)"""
        .formatted(
            inbound.sql(),
            PostgresSql.names(inbound.shape().names()),
            Stage.letter(),
            store.shape().names().stream().map(this::value).collect(joining(", ")),
            stage.table(),
            test(feed.where().only(this::isInKey)),
            test(whereOutsideKey()));
  }

  /** The SQL, over the stage, of a store's column. */
  public String value(String column) {
    Column target = store.shape().column(column);
    return feed.sql(target, stage.shape(), field -> fitting(field, target.type()));
  }

  private String fitting(String field, ColumnType type) {
    boolean widened =
        type.isWholeNumber() && stage.shape().typeOf(field).equals(Optional.of(ColumnType.NUMERIC));
    if (!widened) {
      return stage.column(field);
    }
    // A widened entry of a change log. Only an image that is not kept has the one value too high.
    int bits =
        type.equals(ColumnType.SMALLINT)
            ? Short.SIZE
            : type.equals(ColumnType.INTEGER) ? Integer.SIZE : Long.SIZE;
    return "nullif(%s, %s)".formatted(stage.column(field), BigInteger.TWO.pow(bits - 1));
  }

  /** Whether two keys of the feed are never one key of the store. */
  public boolean coversFeedKey() {
    return coversKey(store, feed, stage.shape());
  }

  /** {@link #coversFeedKey}, for images of some shape. */
  public static boolean coversKey(Store store, Feed feed, Shape images) {
    return store.kind() != StoreKind.MART
        && !images.key().isEmpty()
        && images.key().stream().allMatch(field -> isInKey(store, feed, field));
  }

  private Plan plan(
      Layout layout, Set<String> wanted, Optional<Selection> replaced, Set<Plan.Trait> traits) {
    boolean mart = store.kind() == StoreKind.MART;
    if (mart) {
      traits.add(Plan.Trait.GROUPED);
    } else if (sumsShares() && coversFeedKey()) {
      traits.add(Plan.Trait.SHARED);
    }
    List<String> key = layout.shape().key();
    List<String> filled =
        layout.shape().names().stream().filter(c -> key.contains(c) || wanted.contains(c)).toList();

    String images =
        "SELECT step, %s AS seq, %s AS op, %s FROM %s"
            .formatted(
                // A key that one row leaves may be taken by another in the same request.
                overwritesByAnotherKey()
                    ? "CASE WHEN mode IN ('X', 'R') THEN 0 ELSE seq END"
                    : "seq",
                mart ? martOperation() : operation(),
                filled.stream()
                    .map(
                        c ->
                            (mart && c.equals(StoreTables.ROW_COUNT) ? rowCount() : value(c))
                                + " AS "
                                + layout.alias(c))
                    .collect(joining(", ")),
                stage.table());
    List<String> summed =
        filled.stream().filter(c -> mart ? !key.contains(c) : store.summed().contains(c)).toList();
    return new Plan(layout, images, filled, summed, replaced, deletable(), traits);
  }

  private String rowCount() {
    return stage.has(Subtotals.WEIGHT)
        ? stage.column(Subtotals.WEIGHT)
        : Stream.of(RecordMode.values())
            .map(mode -> " WHEN '%c' THEN %d".formatted((char) mode.code(), mode.rows()))
            .collect(joining("", "CASE mode", " END"));
  }

  private String martOperation() {
    return "CASE WHEN mode NOT IN ('K', 'D') AND %s THEN 'u' END".formatted(test(feed.where()));
  }

  private String operation() {
    return """
        CASE WHEN mode = 'K' THEN %s
             WHEN NOT %s THEN NULL
             WHEN mode = 'D' THEN 'd'
             WHEN NOT %s THEN CASE WHEN %s AND mode IN (' ', 'N', 'R') THEN 'd' END
             WHEN mode = 'R' THEN %s
             WHEN mode = 'X' THEN %s
             ELSE 'u' END"""
        .formatted(
            // A sum over several of the feed's rows must not keep the share of one that is to come.
            store.counts() && !coversFeedKey() ? "NULL" : "'k'",
            test(feed.where().only(this::isInKey)),
            test(whereOutsideKey()),
            coversFeedKey() && !sumsShares(),
            sumsShares() ? "'x'" : "'d'",
            store.counts() ? "'x'" : beforeImagesDelete() ? "'d'" : "NULL");
  }

  // One of several rows that are summed into a key takes only its own share with it.
  private boolean sumsShares() {
    return store.counts()
        && !feed.name().isSource()
        && (!coversFeedKey() || feed.share().isEmpty());
  }

  private boolean overwritesByAnotherKey() {
    return movesKeys() || (!feed.name().isSource() && !store.counts() && !coversFeedKey());
  }

  // Where the after-image may have another key, or may be left out without deleting its own.
  private boolean beforeImagesDelete() {
    return movesKeys() || (overwritesByAnotherKey() && !whereOutsideKey().isAll());
  }

  // A before image must pass exactly where its row did, so figures are tested with their own sign.
  private String test(Selection where) {
    return Predicates.of(
        where,
        field ->
            stage.shape().figures().contains(field)
                ? "(CASE WHEN mode IN ('X', 'R') THEN -%1$s ELSE %1$s END)"
                    .formatted(stage.column(field))
                : stage.column(field));
  }

  // Whether a change within one key of the feeding store can be a change of key in this one.
  private boolean movesKeys() {
    return !feed.name().isSource()
        && !store.counts()
        && store.shape().key().stream()
            .flatMap(column -> field(feed, column).stream())
            .anyMatch(field -> !stage.shape().key().contains(field));
  }

  // A row that fails this feed's "where" may be there because it meets another's.
  private Selection deletable() {
    Selection own = Selection.ALL;
    if (store.feeds().size() == 1 || whereOutsideKey().isAll()) {
      return own;
    }
    for (Map.Entry<String, Condition> entry : whereOutsideKey().conditions().entrySet()) {
      Optional<String> column = feed.target(entry.getKey(), store.shape());
      if (column.isPresent() && !store.summed().contains(column.get())) {
        own = own.and(new Selection(Map.of(column.get(), entry.getValue())));
      }
    }
    return own.and(feed.share().orElse(Selection.ALL));
  }

  private Selection whereOutsideKey() {
    return feed.where().only(field -> !isInKey(field));
  }

  private boolean isInKey(String field) {
    return isInKey(store, feed, field);
  }

  private static boolean isInKey(Store store, Feed feed, String field) {
    return feed.target(field, store.shape()).filter(store.shape().key()::contains).isPresent();
  }
}
