package io.tidemark.storage.activation;

import static java.util.stream.Collectors.joining;

import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pack.Fault;
import io.tidemark.model.request.Request;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowWords;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Values;
import io.tidemark.model.selection.SelectionMatcher;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the images of a request that a store cannot take. */
public final class Screening {
  private final Store store;
  private final Feed feed;
  private final Request request;
  private final Shape shape;
  private final int[] summedFields;
  private long position;

  public Screening(Store store, Feed feed, Request request) {
    this.store = store;
    this.feed = feed;
    this.request = request;
    shape = request.content().shape();
    summedFields =
        store.summed().stream()
            .flatMap(column -> Mapping.field(feed, column).stream())
            .mapToInt(shape.names()::indexOf)
            .filter(field -> field >= 0)
            .toArray();
  }

  /**
   * Looks at the next image.
   *
   * @return why it must be quarantined, or null. Throws where the store does not quarantine.
   */
  public @Nullable Fault next(RecordMode mode, Row row, @Nullable Fault known) {
    position++;
    Fault fault = known != null ? known : unsummable(row);
    if (fault == null || isUnwanted(mode, row, fault)) {
      return null;
    }
    if (store.definition().quarantines()) {
      return fault;
    }
    throw ErrorCode.BAD_DATA.because(
        "store \"%s\" cannot take %s: %s".formatted(store.name(), fault.place(), fault.cause()),
        "Set \"on_error: quarantine\" on the store, or pass over the request: tidemark resume store %s --skip %d"
            .formatted(store.name(), request.number()));
  }

  /** Refuses staged images whose key, which the configuration only declares, repeats. */
  public static void checkDeclaredKey(Session session, Feed feed, Stage stage) throws SQLException {
    List<String> key = stage.shape().key();
    if (key.isEmpty()) {
      return;
    }
    List<String> repeated =
        session.texts(
            """
            SELECT ROW(%1$s) FROM %2$s WHERE mode <> 'K' AND fault IS NULL
            GROUP BY %1$s, step HAVING count(*) > 1 LIMIT 1"""
                .formatted(key.stream().map(stage::column).collect(joining(", ")), stage.table()));
    if (!repeated.isEmpty()) {
      throw ErrorCode.BAD_DATA.because(
          "%s has more than one row with the key (%s) = %s."
              .formatted(feed.name(), String.join(", ", key), RowWords.cut(repeated.get(0))),
          "Give it a \"key\" that tells its rows apart, or mend the rows.");
    }
  }

  private boolean isUnwanted(RecordMode mode, Row row, Fault fault) {
    Set<String> tested = feed.where().fields();
    return mode != RecordMode.DELETE
        && !fault.texts().isEmpty()
        && Collections.disjoint(tested, fault.texts().keySet())
        && (!mode.reversesSigns() || Collections.disjoint(tested, shape.figures()))
        && shape.names().containsAll(tested)
        && !SelectionMatcher.of(feed.where(), shape).test(row);
  }

  private @Nullable Fault unsummable(Row row) {
    for (int field : summedFields) {
      Column column = shape.columns().get(field);
      if (!Values.isSummable(column.type().kind(), row, field)) {
        String value = RowWords.value(column, row, field);
        return new Fault(
            place(row),
            "field \"%s\" is %s, which cannot be summed.".formatted(column.name(), value),
            Map.of(column.name(), value));
      }
    }
    return null;
  }

  private String place(Row row) {
    String key = RowWords.fields(shape, shape.key(), row);
    return "row %d%s of request %d of %s"
        .formatted(position, key.isEmpty() ? "" : " (" + key + ")", request.number(), feed.name());
  }
}
