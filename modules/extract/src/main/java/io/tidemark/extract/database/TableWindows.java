package io.tidemark.extract.database;

import static java.util.Objects.requireNonNull;

import io.tidemark.extract.delta.Windows;
import io.tidemark.model.definition.Delta;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Literals;
import io.tidemark.model.row.Values;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The windows of a table or a query. */
final class TableWindows {
  private TableWindows() {}

  /** It runs inside a snapshot. */
  static Windows resolve(Session session, Layout layout, Delta.Replace replace, ZoneId zone) {
    return Windows.resolve(
        layout.shape(), replace, zone, column -> sample(session, layout, column));
  }

  /** Refuses a key by which rows that leave a window cannot be looked up. */
  static void checkKey(Layout layout, Windows windows) {
    List<String> key = layout.shape().key();
    for (Column column : layout.key()) {
      if (column.type().kind() == ColumnType.Kind.OTHER && !key.containsAll(windows.fields())) {
        throw ErrorCode.INVALID.because(
            "\"replace\" cannot look rows up by key field \"%s\", which is %s."
                .formatted(column.name(), column.type()),
            "Cast it to text in a \"query\", or put the replaced fields into the key.");
      }
    }
  }

  private static Optional<String> sample(Session session, Layout layout, Column column) {
    SourceSql sql = new SourceSql(session.dialect(), layout.relation());
    Optional<String> last = Optional.of("2999").filter(text -> !column.type().isNumber());
    String year =
        sql.matchesInStores(
            new Selection(Map.of(column.name(), new Condition.Range(Optional.of("1000"), last))));
    return session
        .value(session.dialect().firstRow(sql.select(List.of(column), year)), column)
        .map(
            row ->
                Literals.format(requireNonNull(Values.read(column.type().kind(), row, 0))).strip());
  }
}
