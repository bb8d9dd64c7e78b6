package io.tidemark.storage.activation;

import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Longs;
import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.fingerprint.Fingerprint;
import io.tidemark.model.fingerprint.FingerprintTable;
import io.tidemark.model.fingerprint.KeyHasher;
import io.tidemark.model.request.Content;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowBuilder;
import io.tidemark.model.row.Shape;
import io.tidemark.model.selection.Selection;
import io.tidemark.model.selection.SelectionSql;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Optional;

/**
 * The fast path for a large replacement, most of whose rows the table has already. It holds a
 * fingerprint of each old row, and turns the replacement into ordinary changes: the images that
 * differ, and a delete for each row that no image names. For one thread.
 */
public final class Sieve implements AutoCloseable {

  private final Session session;
  private final Layout layout;
  private final PlainRows rows;
  private final KeyHasher keys;
  private final String replaced;
  // The old rows that no image has named yet, by key and row, each with its ctid.
  private final FingerprintTable unnamed;

  private Sieve(Session session, Layout layout, PlainRows rows, Selection selection)
      throws SQLException {
    this.session = session;
    this.layout = layout;
    this.rows = rows;
    keys = new KeyHasher(layout.shape());
    replaced =
        "FROM %s WHERE %s"
            .formatted(layout.sql(), SelectionSql.forStore(selection, PostgresSql::name));
    unnamed =
        new FingerprintTable(Long.parseLong(session.texts("SELECT count(*) " + replaced).get(0)));
  }

  /**
   * For a standard store that overwrites, from a feed without before-images. Empty where the
   * general path is needed or faster.
   *
   * @param selection the store's rows that are replaced
   */
  public static Optional<Sieve> of(
      Session session, Store store, Feed feed, Content content, Selection selection)
      throws SQLException {
    Layout layout = Layout.active(store).orElseThrow();
    Optional<PlainRows> rows = PlainRows.of(store, feed, content).filter(PlainRows::areTheImages);
    return rows.isPresent()
            && Overwrite.isWorthwhile(content.batch())
            && KeyHasher.isExactFor(layout.shape())
            && Arrays.equals(key(layout.shape()), key(content.shape()))
        ? Optional.of(new Sieve(session, layout, rows.get(), selection))
        : Optional.empty();
  }

  /** Reads the old rows, and gives those images that do not simply repeat one. Read them once. */
  public Images differing(Images all) throws SQLException {
    int width = layout.shape().columns().size();
    session.stream(
        "SELECT %s, ctid %s".formatted(PostgresSql.names(layout.shape().names()), replaced),
        old -> {
          int tid = old.offset(width);
          Fingerprint print = print(old, tid - Integer.BYTES);
          // Its six bytes, and two of its length before them.
          unnamed.add(
              print.first(),
              print.second(),
              ByteBuffer.wrap(old.buffer()).getLong(tid + Layout.TID_BYTES - Long.BYTES));
        });
    return sink ->
        all.forEach(
            (mode, image, fault) -> {
              Fingerprint print = print(image, image.end());
              if (!rows.takes(mode, image, fault) || !unnamed.take(print)) {
                // From here on the key's images all count, also one that repeats the old row.
                unnamed.removeAll(print.first());
                sink.accept(mode, image, fault);
              }
            });
  }

  /**
   * Once the images that differ are staged, puts the deletes before them, and says whether there
   * are any. An image whose key the column rounds then meets the delete of that key.
   */
  public boolean addDeletes(Stage stage, long step) throws SQLException {
    if (unnamed.size() == 0) {
      return false;
    }
    String gone = session.temporaryTable("gone tid");
    RowBuilder builder = new RowBuilder();
    session.copyIn(
        "COPY " + gone + " FROM STDIN (FORMAT binary)",
        copy ->
            unnamed.forEach(
                (key, row, tid) ->
                    copy.accept(
                        builder
                            .addBytes(
                                Longs.toByteArray(tid),
                                Long.BYTES - Layout.TID_BYTES,
                                Layout.TID_BYTES)
                            .build())));
    session.steerPlanner(true, false);
    session.execute(
        """
        INSERT INTO %s (step, seq, mode, %s)
        SELECT %d, 0, 'D', %s FROM %s AS t WHERE t.ctid IN (TABLE %s)"""
            .formatted(
                stage.table(),
                stage.shape().key().stream().map(stage::column).collect(joining(", ")),
                step,
                PostgresSql.names(layout.shape().key()),
                layout.sql(),
                gone));
    return true;
  }

  private static int[] key(Shape shape) {
    return shape.indexesOf(shape.key());
  }

  // Without the count of fields, which the ctid makes differ.
  private Fingerprint print(Row row, int end) {
    return new Fingerprint(
        keys.of(row).first(),
        Fingerprint.of(row.buffer(), row.start() + Short.BYTES, end).second());
  }

  @Override
  public void close() {
    unnamed.close();
  }
}
