package io.tidemark.storage.activation;

import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.fingerprint.SeenKeys;
import io.tidemark.model.pack.ImageSink;
import io.tidemark.model.request.Content;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The fast path into an empty table: no stage, frozen rows, and the key built last. */
public final class FirstFill {
  // Below this, the general path is as fast, and it locks no reader out.
  private static final long WORTHWHILE_ROWS = 2_000;
  // Where keys may repeat, those of the first rows show most repeats long before the end.
  private static final long WATCHED_KEYS = 40_000;
  // A repeated key, a NULL key, a lock that is held, and users' foreign keys or views on the key.
  private static final Set<String> HINDRANCES = Set.of("23505", "23502", "55P03", "0A000", "2BP01");

  private static final class NotJustRows extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Session session;
  private final Layout layout;
  private final PlainRows rows;
  private final boolean logs;
  private long keysToWatch;

  private FirstFill(
      Session session, Store store, Layout layout, PlainRows rows, Content.Keys keys) {
    this.session = session;
    this.layout = layout;
    this.rows = rows;
    logs = store.kind() == StoreKind.STANDARD;
    keysToWatch = keys == Content.Keys.REPEATED ? WATCHED_KEYS : 0;
  }

  /** Empty unless the images, one by one, can be the store's rows. */
  public static Optional<FirstFill> of(Session session, Store store, Feed feed, Content content) {
    // Then building the store's key checks the feed's.
    boolean keyedLikeFeed =
        store.shape().key().stream()
            .allMatch(
                c -> Mapping.field(feed, c).map(content.shape().key()::contains).orElse(true));
    if (content.batch().rows() < WORTHWHILE_ROWS
        || (content.keys() == Content.Keys.DECLARED && !keyedLikeFeed)) {
      return Optional.empty();
    }
    return Layout.active(store)
        .flatMap(
            layout ->
                PlainRows.of(store, feed, content)
                    .map(rows -> new FirstFill(session, store, layout, rows, content.keys())));
  }

  /** Whether the request's own packages can serve as the change log. */
  public boolean sharesPackages() {
    return logs && rows.areTheImages();
  }

  /**
   * Fills the table, and the log unless {@link #sharesPackages}.
   *
   * @return false, with the table as it was, where the general path is needed after all
   */
  public boolean tryWith(Images images, ChangeLogWriter log) throws SQLException {
    return log.shape().equals(layout.shape())
        && session.texts("SELECT 1 FROM " + layout.sql() + " LIMIT 1").isEmpty()
        && session.attempt(() -> fill(images, log));
  }

  private boolean fill(Images images, ChangeLogWriter log) throws SQLException {
    try (SeenKeys keys = new SeenKeys(layout.shape())) {
      session.execute(
          """
          SET LOCAL lock_timeout = '200ms'; TRUNCATE %s; %s
          SET LOCAL lock_timeout TO DEFAULT; SET LOCAL maintenance_work_mem = '256MB'"""
              .formatted(layout.sql(), layout.dropKey()));
      session.copyIn(
          "COPY %s (%s) FROM STDIN (FORMAT binary, FREEZE)"
              .formatted(layout.sql(), PostgresSql.names(layout.shape().names())),
          copy -> images.forEach(rowsTo(copy, log, keys)));
      session.execute(layout.addKey());
      return true;
    } catch (NotJustRows | SQLException e) {
      if (e instanceof SQLException sql
          && !HINDRANCES.contains(String.valueOf(sql.getSQLState()))) {
        throw sql;
      }

      return false;
    }
  }

  private ImageSink rowsTo(Consumer<Row> copy, ChangeLogWriter log, SeenKeys keys) {
    boolean writesLog = logs && !sharesPackages();

    return (mode, image, fault) -> {
      if (!rows.takes(mode, image, fault)) {
        throw new NotJustRows();
      }
      Row row = rows.row(image);
      if (keysToWatch-- > 0 && !keys.add(row)) {
        throw new NotJustRows();
      }
      copy.accept(row);
      if (writesLog) {
        log.add(RecordMode.NEW, row);
      }
    };
  }
}
