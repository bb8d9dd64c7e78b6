package io.tidemark.storage.table;

import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.Widening;
import io.tidemark.storage.activation.Layout;
import io.tidemark.storage.activation.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Alters a table in place, so that users' views, grants and indexes on it stay. */
final class Reshaping {
  private final Session session;
  private final Layout layout;
  private final List<String> summed;

  Reshaping(Session session, Layout layout, List<String> summed) {
    this.session = session;
    this.layout = layout;
    this.summed = summed;
  }

  /** {@code oldKey} is the one that the table has. An {@code emptied} table may lose columns. */
  void from(List<Column> oldKey, boolean emptied) throws SQLException {
    Map<String, ColumnType> present = presentColumns();
    List<String> alterations = new ArrayList<>();
    List<String> afterwards = new ArrayList<>();
    boolean disturbsViews = false;
    for (Column column : layout.shape().columns()) {
      String name = PostgresSql.name(column.name());
      String type = column.type().sql();
      ColumnType had = present.remove(column.name());
      if (had == null && summed.contains(column.name()) && column.type().isNumber()) {
        alterations.add("ADD %s %s DEFAULT 0".formatted(name, type));
        afterwards.add("ALTER %s DROP DEFAULT".formatted(name));
      } else if (had == null) {
        alterations.add("ADD %s %s".formatted(name, type));
      } else if (!had.equals(column.type())) {
        String value = emptied ? "NULL" : Widening.cast(name, had, column.type());
        alterations.add("ALTER %s TYPE %s USING %s".formatted(name, type, value));
        disturbsViews = true;
      }
    }
    if (emptied) {
      present.keySet().forEach(name -> alterations.add("DROP " + PostgresSql.name(name)));
      disturbsViews |= !present.isEmpty();
    }
    boolean rekeys = !outline(oldKey).equals(outline(layout.shape().keyColumns()));
    if (rekeys) {
      oldKey.stream()
          .map(Column::name)
          .filter(name -> layout.shape().find(name).isPresent())
          .forEach(
              name -> afterwards.add("ALTER %s DROP NOT NULL".formatted(PostgresSql.name(name))));
    }
    if (alterations.isEmpty() && !rekeys) {
      return;
    }
    DependentViews views =
        disturbsViews || rekeys ? DependentViews.on(session, layout.sql()) : DependentViews.NONE;
    views.drop(session);
    session.execute(
        (rekeys ? layout.dropKey() : "")
            + alter(alterations)
            + alter(afterwards)
            + (rekeys ? layout.addKey() : ""));
    views.restore(session, layout.sql());
  }

  private String alter(List<String> alterations) {
    return alterations.isEmpty()
        ? ""
        : "ALTER TABLE %s %s;".formatted(layout.sql(), String.join(", ", alterations));
  }

  // A key follows its columns' types by itself.
  private static List<Map.Entry<String, Boolean>> outline(List<Column> key) {
    return key.stream().map(column -> Map.entry(column.name(), column.nullable())).toList();
  }

  private Map<String, ColumnType> presentColumns() {
    return session
        .handle()
        .select(
            """
            SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute
            WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped""",
            layout.sql())
        .map((row, context) -> Map.entry(row.getString(1), ColumnType.parse(row.getString(2))))
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }
}
