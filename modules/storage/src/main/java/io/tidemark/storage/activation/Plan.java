package io.tidemark.storage.activation;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Sets;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.selection.Selection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What one statement is to do to a table.
 *
 * @param images a query that gives {@code step}, {@code seq}, {@code op} and the filled columns
 *     under their aliases. {@code op} is u (write the row), x (only add its sums), d (delete it), k
 *     (keep it from being replaced) or NULL (nothing).
 * @param filled the columns that the images carry, the key among them
 * @param summed those of them that are added up
 * @param replaced the rows that go, or whose sums start again
 * @param deletable the rows that an image may delete
 */
public record Plan(
    Layout layout,
    String images,
    List<String> filled,
    List<String> summed,
    Optional<Selection> replaced,
    Selection deletable,
    Set<Trait> traits) {

  /** What changes the form of the statement. */
  public enum Trait {
    /** No key has two images. */
    UNIQUE,
    /** Images are summed by key, and a row goes when all its sums are zero. */
    GROUPED,
    /** Feeds sum into the same keys, and a row goes when one of them leaves its sums at zero. */
    SHARED,
    /** No row comes or goes, and sums are set. */
    FILLS_ONLY,
    /** The images are many, and each has a {@code seq} of its own unless it deletes. */
    MANY,
    /** Each key's images of a request have been netted into one. */
    NETTED,
    /** The images are of several requests, each of which is logged by itself. */
    MERGED
  }

  /** Undoes the staged images of a change log, which are staged newest request first. */
  public static Plan undoing(Layout layout, Stage stage, long step) {
    List<String> columns = layout.shape().names();
    String images =
        """
        SELECT CAST(%d AS bigint) AS step, seq, CASE mode WHEN 'N' THEN 'd' ELSE 'u' END AS op, %s
        FROM %s WHERE mode <> ' '"""
            .formatted(
                step,
                columns.stream()
                    .map(c -> layout.reversed(stage.column(c), c) + " AS " + layout.alias(c))
                    .collect(joining(", ")),
                stage.table());
    return new Plan(layout, images, columns, List.of(), Optional.empty(), Selection.ALL, Set.of());
  }

  /** Writes some rows of a table with the same columns. Sums are equal by value. */
  public static Plan copying(
      Layout layout, Layout from, String where, List<String> summed, Optional<Selection> replaced) {
    List<String> columns = layout.shape().names();
    String images =
        "SELECT CAST(0 AS bigint) AS step, 0 AS seq, CAST('u' AS text) AS op, %s FROM %s WHERE %s"
            .formatted(
                columns.stream()
                    .map(c -> PostgresSql.name(c) + " AS " + layout.alias(c))
                    .collect(joining(", ")),
                from.sql(),
                where);
    return new Plan(layout, images, columns, summed, replaced, Selection.ALL, Set.of(Trait.UNIQUE));
  }

  /** The same for images that have been netted. */
  Plan over(String netImages) {
    Set<Trait> netted = Sets.union(traits, Set.of(Trait.NETTED));
    return new Plan(layout, netImages, filled, summed, replaced, deletable, netted);
  }

  boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** Whether the work goes over much of the table, and not just over the images' keys. */
  boolean scans() {
    return replaced.isPresent() || is(Trait.FILLS_ONLY);
  }
}
