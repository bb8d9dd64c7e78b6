package io.tidemark.extract.database;

import io.tidemark.extract.delta.StampField;
import io.tidemark.extract.delta.Stamps;
import io.tidemark.model.definition.Deletes;
import io.tidemark.model.definition.Delta;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.definition.StampType;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Widening;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Resolves the tables that list a source's deleted or changed keys. */
record KeyTables(Session session, SourceDefinition source, Shape shape) {
  Layout.KeyTable changes(String table, Delta.ByField delta) {
    return resolve(table, describe(table), delta);
  }

  /** Its field takes over those of the source's settings that suit its type. */
  Layout.KeyTable deletions(Deletes.KeyTable deletes, Stamps main) {
    Relation relation = describe(deletes.table());
    Column field =
        relation.resolve("field in " + deletes.table() + " named", deletes.field()).column();
    Delta.ByField delta = main.delta();
    boolean sameKind = field.type().kind() == main.first().column().type().kind();
    Optional<StampType> type = delta.type().filter(declared -> sameKind);
    StampType own = StampField.of(field, type).type();
    Set<StampType> times = Set.of(StampType.TIMESTAMP, StampType.UTC);
    boolean alike = own == main.type() || (times.contains(own) && times.contains(main.type()));
    return resolve(
        deletes.table(),
        relation,
        new Delta.ByField(
            List.of(field.name()),
            type,
            delta.safetyTime().filter(time -> alike),
            delta.safetyCount().filter(count -> alike),
            delta.sharedSafety(),
            Optional.empty(),
            delta.zone(),
            Optional.empty()));
  }

  private Relation describe(String table) {
    return session.describe(
        new Origin.Table(((Origin.Relation) source.origin()).connection(), table));
  }

  private Layout.KeyTable resolve(String table, Relation relation, Delta.ByField delta) {
    List<SourceColumn> key = relation.resolveAll("key field in " + table + " named", shape.key());
    List<SourceColumn> fields = relation.resolveAll("field in " + table + " named", delta.fields());
    for (int i = 0; i < key.size(); i++) {
      ColumnType listed = key.get(i).type();
      ColumnType wanted = shape.column(shape.key().get(i)).type();
      if (rounds(wanted, listed) || Widening.common(listed, wanted).isEmpty()) {
        throw ErrorCode.INVALID.because(
            "key field \"%s\" is %s in %s, and %s in the source."
                .formatted(key.get(i).name(), listed, table, wanted),
            "Give it the same type in both.");
      }
    }
    List<Column> columns =
        Stream.concat(key.stream(), fields.stream()).distinct().map(SourceColumn::column).toList();
    return new Layout.KeyTable(relation, columns, new Stamps(delta, columns));
  }

  // The source would then not find a listed key, and a store would delete the nearest one.
  private static boolean rounds(ColumnType key, ColumnType listed) {
    if (key.isFloat()) {
      return !listed.equals(key) && !listed.isWholeNumber();
    }
    return key.name().startsWith("time") && !Widening.holds(key, listed);
  }
}
