package io.tidemark.storage.activation;

import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.definition.FieldValue;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.pack.ImageSink;
import io.tidemark.model.request.Content;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowBuilder;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The fast path into an empty table: no stage, frozen rows, and the key built last. */
public final class FirstFill {
  // Below this, the general path is as fast, and it locks no reader out.
  private static final long WORTHWHILE_ROWS = 2_000;

  // A repeated key, a NULL key, a lock that is held, and users' foreign keys or views on the key.
  private static final Set<String> HINDRANCES = Set.of("23505", "23502", "55P03", "0A000", "2BP01");

  private static final class NotJustRows extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Store store;
  private final Feed feed;
  private final Content content;

  // For each of the store's columns its field in the images, or -1.
  private final int[] fields;

  public FirstFill(Store store, Feed feed, Content content) {
    this.store = store;
    this.feed = feed;
    this.content = content;
    List<String> names = content.shape().names();
    fields =
        store.shape().names().stream()
            .mapToInt(column -> Mapping.field(feed, column).map(names::indexOf).orElse(-1))
            .toArray();
  }

  /** Whether the images, as they are, can be the store's rows. */
  public boolean suits() {
    return store.kind() == StoreKind.STANDARD
        && !store.counts()
        && content.batch().rows() >= WORTHWHILE_ROWS
        && content.faults() == 0
        && feed.where().isAll()
        && feed.values().values().stream().allMatch(FieldValue.Field.class::isInstance)
        && (content.keys() != Content.Keys.DECLARED || isKeyedLikeFeed())
        && IntStream.range(0, fields.length).allMatch(c -> fields[c] < 0 || keepsType(c));
  }

  /** Whether the request's own packages can serve as the change log. */
  public boolean sharesPackages() {
    return Arrays.equals(fields, IntStream.range(0, content.shape().columns().size()).toArray());
  }

  /**
   * Fills the table, and the log unless {@link #sharesPackages}.
   *
   * @return false, with the table as it was, where the general path is needed after all
   */
  public boolean tryOn(Session session, Layout layout, Images images, ChangeLogWriter log)
      throws SQLException {
    if (!isEmpty(session, layout)) {
      return false;
    }
    session.execute("SAVEPOINT first_fill");
    try {
      session.execute(
          """
          SET LOCAL lock_timeout = '200ms'; TRUNCATE %s; %s
          SET LOCAL lock_timeout TO DEFAULT; SET LOCAL maintenance_work_mem = '256MB'"""
              .formatted(layout.sql(), layout.dropKey()));
      session.copyIn(
          "COPY %s (%s) FROM STDIN (FORMAT binary, FREEZE)"
              .formatted(layout.sql(), PostgresSql.names(layout.shape().names())),
          copy -> images.forEach(rowsTo(copy, log)));
      session.execute(layout.addKey() + "RELEASE first_fill");
      return true;
    } catch (NotJustRows | SQLException e) {
      if (e instanceof SQLException sql
          && !HINDRANCES.contains(String.valueOf(sql.getSQLState()))) {
        throw sql;
      }
      session.execute("ROLLBACK TO first_fill; RELEASE first_fill");
      return false;
    }
  }

  private ImageSink rowsTo(Consumer<Row> copy, ChangeLogWriter log) {
    boolean asItIs = sharesPackages();
    RowBuilder projected = new RowBuilder();
    return (mode, row, fault) -> {
      if (fault != null || (mode != RecordMode.AFTER && mode != RecordMode.NEW)) {
        throw new NotJustRows();
      }
      if (asItIs) {
        copy.accept(row);
        return;
      }
      for (int field : fields) {
        if (field < 0) {
          projected.addNull();
        } else {
          projected.addField(row, field);
        }
      }
      Row stored = projected.build();
      copy.accept(stored);
      log.add(RecordMode.NEW, stored);
    };
  }

  private boolean keepsType(int column) {
    ColumnType type = content.shape().columns().get(fields[column]).type();
    return type.equals(store.shape().columns().get(column).type());
  }

  // Then building the store's key checks the feed's.
  private boolean isKeyedLikeFeed() {
    return store.shape().key().stream()
        .allMatch(c -> Mapping.field(feed, c).map(content.shape().key()::contains).orElse(true));
  }

  private static boolean isEmpty(Session session, Layout layout) throws SQLException {
    return session.texts("SELECT 1 FROM " + layout.sql() + " LIMIT 1").isEmpty();
  }
}
