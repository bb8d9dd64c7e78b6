package io.tidemark.extract.database;

import io.tidemark.model.definition.Delta;
import io.tidemark.model.selection.Selection;
import java.time.ZoneId;

/**
 * Lets the source check the SQL of a load, reading no rows, so that {@code apply} can refuse it.
 */
final class Rehearsal {
  private Rehearsal() {}

  static void run(Session session, Layout layout) {
    SourceSql sql = new SourceSql(session.dialect(), layout.relation());
    String live = sql.live(layout, Selection.ALL);
    ZoneId zone = session.probe(layout.relations()).zone();
    session.inSnapshot(
        layout.relations(),
        () -> {
          session.read(
              sql.select(layout.columns(), "1 = 0 AND " + live), layout.columns(), row -> {});
          if (layout.source().delta() instanceof Delta.Replace replace) {
            TableWindows.checkKey(layout, TableWindows.resolve(session, layout, replace, zone));
          }
          return layout;
        });
  }
}
