package io.tidemark.extract.database;

import io.tidemark.model.row.Column;
import io.tidemark.model.row.Literals;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Looks keys up at the source, many in each query. */
final class KeyLookup {
  // Each key is a term of an OR, and databases limit the depth of an expression.
  private static final int KEYS_IN_A_QUERY = 400;

  private final Load load;
  private final String where;
  private final BiConsumer<List<Row>, KeyLookup> action;
  private final List<Row> waiting = new ArrayList<>();

  /** {@code action} is given each group of keys, to look for among the rows of {@code where}. */
  KeyLookup(Load load, String where, BiConsumer<List<Row>, KeyLookup> action) {
    this.load = load;
    this.where = where;
    this.action = action;
  }

  /** Takes a row that starts with the key's fields. */
  void add(Row key) {
    waiting.add(key.copy());
    if (waiting.size() == KEYS_IN_A_QUERY) {
      flush();
    }
  }

  void flush() {
    if (!waiting.isEmpty()) {
      action.accept(waiting, this);
      waiting.clear();
    }
  }

  boolean findsAny(List<Row> keys) {
    AtomicBoolean found = new AtomicBoolean();
    find(keys, row -> found.set(true));
    return found.get();
  }

  void find(List<Row> keys, Consumer<Row> rows) {
    load.read(
        SourceSql.and(where, SourceSql.anyOf(keys.stream().map(this::matches).toList())), rows);
  }

  private String matches(Row row) {
    SourceSql sql = load.sql();
    List<Column> key = load.layout().key();
    List<String> terms = new ArrayList<>();
    for (int field = 0; field < key.size(); field++) {
      Column column = key.get(field);
      Object value = Values.read(column.type().kind(), row, field);
      terms.add(
          sql.comparable(column.name())
              + (value == null ? " IS NULL" : " = " + sql.literal(column.name(), spell(value))));
    }
    return String.join(" AND ", terms);
  }

  private static String spell(Object value) {
    if (value.equals(LocalDate.MAX)
        || value.equals(LocalDateTime.MAX)
        || value.equals(Instant.MAX)) {
      return "infinity";
    } else if (value.equals(LocalDate.MIN)
        || value.equals(LocalDateTime.MIN)
        || value.equals(Instant.MIN)) {
      return "-infinity";
    }
    return Literals.format(value);
  }
}
