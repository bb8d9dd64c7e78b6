package io.tidemark.model.request;

import io.tidemark.model.pack.Batch;
import io.tidemark.model.pack.Fault;
import io.tidemark.model.row.Shape;
import io.tidemark.model.selection.Selection;
import java.util.Optional;

/**
 * The images of a request. Figures of before and reverse images are already negated, and a delete
 * image has NULL outside its key.
 *
 * @param shape of the rows as they were written, so they stay readable when the feed changes
 * @param replaces where present, the images are all that the feed has in this selection, and its
 *     other rows there go. Images outside the selection are applied as usual. Unless the source
 *     declares before-images, one here only says that its key exists and is to be left alone.
 * @param allNew whether every image counts as new, whatever its stored mode: this lets the packages
 *     that filled an empty store serve as its change log
 * @param faults how many images carry a {@link Fault}
 */
public record Content(
    Batch batch,
    Shape shape,
    Keys keys,
    Optional<Selection> replaces,
    boolean allNew,
    long faults) {

  /** How often a key of the shape may occur among the images. */
  public enum Keys {
    /** Once; the origin guarantees it. */
    UNIQUE,
    /** Once, says the configuration; a repeat is an error. */
    DECLARED,
    /** Any number of times, and order matters. */
    REPEATED
  }

  public static Content changes(Batch batch, Shape shape, Keys keys) {
    return new Content(batch, shape, keys, Optional.empty(), false, 0);
  }

  public static Content stock(Batch batch, Shape shape, Keys keys, Selection replaces) {
    return new Content(batch, shape, keys, Optional.of(replaces), false, 0);
  }

  /** Whether the images are all that the feed has. */
  public boolean replacesAll() {
    return replaces.filter(Selection::isAll).isPresent();
  }

  /** Whether applying it can change nothing. */
  public boolean isEmpty() {
    return batch.rows() == 0 && replaces.isEmpty();
  }
}
