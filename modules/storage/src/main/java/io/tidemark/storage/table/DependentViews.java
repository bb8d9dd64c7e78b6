package io.tidemark.storage.table;

import com.google.common.collect.Lists;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.storage.activation.Session;
import io.tidemark.storage.database.Database;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * Users' views on a table, at any depth. PostgreSQL changes no column's type under a view, so they
 * are dropped and made again in the same transaction.
 *
 * @param views each after those that it reads
 */
record DependentViews(List<View> views) {
  static final DependentViews NONE = new DependentViews(List.of());

  /** {@code script} makes it again, with its owner, grants, comments, indexes and triggers. */
  record View(String kind, String name, String script) {}

  private static final String FIND =
      """
      WITH RECURSIVE reader (oid, depth) AS (
        SELECT CAST(to_regclass(%s) AS oid), 0
        UNION
        SELECT w.ev_class, r.depth + 1
        FROM reader AS r
        JOIN pg_depend AS d ON d.refobjid = r.oid AND d.refclassid = 'pg_class'::regclass
                           AND d.classid = 'pg_rewrite'::regclass
        JOIN pg_rewrite AS w ON w.oid = d.objid AND w.ev_class <> r.oid AND w.rulename = '_RETURN'
        WHERE r.depth < 100)
      SELECT kind, name, concat_ws(';',
        format('CREATE %%s %%s %%s AS %%s %%s', kind, name, 'WITH (' || array_to_string(c.reloptions, ', ') || ')',
               rtrim(pg_get_viewdef(c.oid), ';'), CASE WHEN NOT c.relispopulated THEN 'WITH NO DATA' END),
        format('COMMENT ON %%s %%s IS %%L', kind, name, obj_description(c.oid, 'pg_class')),
        (SELECT string_agg(format('COMMENT ON COLUMN %%s.%%I IS %%L', name, attname, col_description(c.oid, attnum)), ';')
         FROM pg_attribute WHERE attrelid = c.oid AND col_description(c.oid, attnum) IS NOT NULL),
        (SELECT string_agg(pg_get_indexdef(indexrelid), ';') FROM pg_index WHERE indrelid = c.oid),
        (SELECT string_agg(pg_get_triggerdef(oid), ';') FROM pg_trigger WHERE tgrelid = c.oid),
        (SELECT string_agg(pg_get_ruledef(oid), ';') FROM pg_rewrite WHERE ev_class = c.oid AND rulename <> '_RETURN'),
        (SELECT string_agg(format('GRANT %%s %%s ON %%s TO %%s %%s', privilege_type, '(' || quote_ident(attname) || ')', name,
                  CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END,
                  CASE WHEN is_grantable THEN 'WITH GRANT OPTION' END), ';')
         FROM (SELECT attname, attacl FROM pg_attribute WHERE attrelid = c.oid UNION ALL SELECT NULL, c.relacl) AS acl,
              aclexplode(attacl)),
        format('ALTER %%s %%s OWNER TO %%s', kind, name, c.relowner::regrole))
      FROM (SELECT oid, max(depth) AS depth FROM reader WHERE depth > 0 GROUP BY oid) AS r
      JOIN pg_class AS c USING (oid),
      LATERAL (SELECT CASE c.relkind WHEN 'm' THEN 'MATERIALIZED VIEW' ELSE 'VIEW' END,
                      format('%%s.%%I', c.relnamespace::regnamespace, c.relname)) AS v (kind, name)
      ORDER BY r.depth, name""";

  static DependentViews on(Session session, String table) throws SQLException {
    return new DependentViews(
        session.rows(FIND.formatted(PostgresSql.literal(table))).stream()
            .map(row -> row.stream().map(Optional::orElseThrow).toList())
            .map(row -> new View(row.get(0), row.get(1), row.get(2)))
            .toList());
  }

  List<String> names() {
    return views.stream().map(View::name).toList();
  }

  void drop(Session session) throws SQLException {
    for (View view : Lists.reverse(views)) {
      run(session, view, "DROP " + view.kind() + " " + view.name(), "its table");
    }
  }

  void restore(Session session, String table) throws SQLException {
    for (View view : views) {
      run(session, view, view.script(), table);
    }
  }

  private static void run(Session session, View view, String sql, String table)
      throws SQLException {
    try {
      session.execute(sql);
    } catch (SQLException e) {
      Problem problem = Database.translate("carry over view " + view.name(), e).problem();
      if (problem.code().retriable()) {
        throw e;
      }
      throw ErrorCode.REFUSED.because(
          problem.cause(),
          "The columns of %s must change. Drop the view or let Tidemark's user own it, then resume the store."
              .formatted(table),
          e);
    }
  }
}
