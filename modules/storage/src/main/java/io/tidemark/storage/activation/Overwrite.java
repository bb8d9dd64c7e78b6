package io.tidemark.storage.activation;

import static java.util.stream.Collectors.joining;

import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.pack.BatchWriter;
import io.tidemark.model.request.Content;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowBuilder;
import io.tidemark.model.row.Signs;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The fast path for many images that each state the whole row of a different key. It fetches the
 * old rows of one package and compares them here, so the database gets new rows by COPY and of the
 * others only the columns that changed. Any image that is less plain is left to {@link Activation}.
 */
public final class Overwrite {

  // A smaller request takes the general path, which needs fewer statements.
  private static final long WORTHWHILE_BYTES = 32 << 10;

  /** Applies images in the general way. */
  public interface Fallback {
    void apply(Images images) throws SQLException;
  }

  private final Session session;
  private final Layout layout;
  private final PlainRows rows;
  private final ChangeLogWriter log;
  private final Signs signs;
  private final int[] key;

  private Overwrite(Session session, Layout layout, PlainRows rows, ChangeLogWriter log) {
    this.session = session;
    this.layout = layout;
    this.rows = rows;
    this.log = log;
    signs = new Signs(layout.shape());
    key = layout.shape().indexesOf(layout.shape().key());
  }

  /** For a standard store that overwrites. Empty where the general path is needed or faster. */
  public static Optional<Overwrite> of(
      Session session, Store store, Feed feed, Content content, ChangeLogWriter log) {
    Layout layout = Layout.active(store).orElseThrow();
    if (!isWorthwhile(content.batch()) || !log.shape().equals(layout.shape())) {
      return Optional.empty();
    }
    return PlainRows.of(store, feed, content)
        .filter(PlainRows::fillAllColumns)
        .map(rows -> new Overwrite(session, layout, rows, log));
  }

  static boolean isWorthwhile(Batch batch) {
    return batch.packages() > 1 || batch.bytes() >= WORTHWHILE_BYTES;
  }

  /** Changes the table by the images of one package, and gives each key's change to the log. */
  public void apply(Images images, Fallback fallback) throws SQLException {
    Changes changes = new Changes(layout.shape(), signs, log);
    images.forEach(
        (mode, image, fault) -> {
          Row row = rows.takes(mode, image, fault) ? rows.row(image) : null;
          changes.add(row == null || hasNullKey(row) || isLarge(row) ? null : row);
        });
    fetchOldRows(changes);
    // First, since a row that goes may hold a value that a user's unique index needs for another.
    if (changes.anyLeftOver()) {
      fallback.apply(changes.leftOver(images));
    }
    if (changes.updates() > 0) {
      update(changes);
    }
    if (changes.anyNew()) {
      session.copyIn(
          "COPY %s (%s) FROM STDIN (FORMAT binary)"
              .formatted(layout.sql(), PostgresSql.names(layout.shape().names())),
          changes::insert);
    }
  }

  private void fetchOldRows(Changes changes) throws SQLException {
    if (!changes.anyNew()) {
      return;
    }
    List<String> names = layout.shape().key();
    String keys = session.temporaryTable("place integer, " + definitions(names));
    RowBuilder builder = new RowBuilder();
    session.copyIn(
        "COPY " + keys + " FROM STDIN (FORMAT binary)",
        copy ->
            changes.forEachNew(
                (row, place) -> copy.accept(builder.addInt(place).addFields(row, key).build())));
    session.steerPlanner(true, false);
    // The limit keeps the planner from turning index look-ups into a scan of the table.
    session.stream(
        "SELECT o.*, n.place FROM %s AS n, LATERAL (SELECT %s, ctid FROM %s AS t WHERE %s LIMIT 1) AS o"
            .formatted(
                keys,
                PostgresSql.names(layout.shape().names()),
                layout.sql(),
                equations(names, "t.%s = n.%s", " AND ")),
        changes::compare);
  }

  private void update(Changes changes) throws SQLException {
    List<String> all = layout.shape().names();
    List<String> names = Arrays.stream(changes.columns()).mapToObj(all::get).toList();
    String values = session.temporaryTable("tid tid, " + definitions(all));
    session.copyIn(
        "COPY %s (tid, %s) FROM STDIN (FORMAT binary)"
            .formatted(values, names.stream().map(layout::alias).collect(joining(", "))),
        changes::update);
    long updated =
        session.execute(
            "UPDATE %s AS t SET %s FROM %s AS n WHERE t.ctid = n.tid"
                .formatted(layout.sql(), equations(names, "%s = n.%s", ", "), values));
    if (updated != changes.updates()) {
      throw ErrorCode.BUSY.because(
          "Something else changed rows of "
              + layout.sql()
              + " during the load, or a trigger kept them from changing.",
          "The load is tried again. Only Tidemark should write to a store.");
    }
  }

  // This path holds more copies of a row than the general one.
  private static boolean isLarge(Row row) {
    return row.end() - row.start() > BatchWriter.PACKAGE_BYTES;
  }

  private boolean hasNullKey(Row row) {
    for (int column : key) {
      if (row.isNull(column)) {
        return true;
      }
    }
    return false;
  }

  private String definitions(List<String> names) {
    return names.stream()
        .map(name -> layout.alias(name) + " " + layout.shape().column(name).type().sql())
        .collect(joining(", "));
  }

  private String equations(List<String> names, String template, String separator) {
    return names.stream()
        .map(name -> template.formatted(PostgresSql.name(name), layout.alias(name)))
        .collect(joining(separator));
  }
}
