package io.tidemark.model.catalog;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.model.definition.StoreDefinition;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.row.Shape;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * An applied store. Rebuilding it starts a new generation in the same table.
 *
 * @param shape the columns of its table (less a mart's row count) and of its change log
 * @param summed the figures that are added up; the other fields are overwritten
 */
public record Store(
    UUID generation,
    StoreDefinition definition,
    Shape shape,
    List<String> summed,
    List<Feed> feeds) {
  public String name() {
    return definition.name();
  }

  public StoreKind kind() {
    return definition.kind();
  }

  /** Whether an image that came twice would count twice. */
  public boolean counts() {
    return kind() == StoreKind.MART || !summed.isEmpty();
  }

  /** Whether each row belongs to one feed. */
  public boolean keepsFeedsApart() {
    return feeds.stream().allMatch(feed -> feed.share().isPresent());
  }

  public Optional<Feed> feed(UUID feedGeneration) {
    return feeds.stream().filter(feed -> feed.generation().equals(feedGeneration)).findAny();
  }

  /**
   * The rows of this store that go when a feed replaces a selection of its own rows, in the store's
   * field names. Throws {@link ErrorCode#REFUSED} where the store cannot tell which they are.
   */
  @CanIgnoreReturnValue
  public Selection rowsReplacedBy(Feed feed, Selection replaced) {
    Selection rows = feed.share().orElseThrow(() -> cannotTellApart(feed));
    for (Map.Entry<String, Condition> entry : replaced.conditions().entrySet()) {
      String field =
          selectable(feed, entry.getKey()).orElseThrow(() -> cannotSelect(entry.getKey()));
      rows = rows.and(new Selection(Map.of(field, entry.getValue())));
    }
    return rows;
  }

  /** The field by which rows can be selected as by a feed's field. A mart has only its key. */
  public Optional<String> selectable(Feed feed, String feedField) {
    return feed.target(feedField, shape)
        .filter(target -> kind() != StoreKind.MART || shape.key().contains(target));
  }

  private TidemarkException cannotTellApart(Feed feed) {
    return ErrorCode.REFUSED.because(
        "store \"%s\" cannot tell the rows of %s from those of its other feeds, so they cannot be replaced."
            .formatted(name(), feed.name()),
        "Start %s over, together with all that it feeds: tidemark apply FILE --rebuild %s:%s"
            .formatted(
                feed.name(), feed.name().isSource() ? "source" : "store", feed.name().name()));
  }

  private TidemarkException cannotSelect(String feedField) {
    return ErrorCode.REFUSED.because(
        "store \"%s\" cannot replace a selection on \"%s\", which it does not keep%s."
            .formatted(name(), feedField, kind() == StoreKind.MART ? " in its key" : ""),
        "Give the store that field, or put a standard store in between.");
  }
}
