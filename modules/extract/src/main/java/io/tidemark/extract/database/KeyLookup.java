package io.tidemark.extract.database;

import com.google.common.base.Strings;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Literals;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Looks keys up at the source, many in each query. */
final class KeyLookup {
  // Each key is a term of an OR, and databases limit the depth of an expression.
  private static final int KEYS_IN_A_QUERY = 400;
  private static final Pattern ODD_YEAR = Pattern.compile("([+-]\\d+|0000)(-.*)");

  private final Load load;
  private final String where;
  private final BiConsumer<KeyLookup, List<Row>> search;
  private final List<Row> waiting = new ArrayList<>();

  private KeyLookup(Load load, String where, BiConsumer<KeyLookup, List<Row>> search) {
    this.load = load;
    this.where = where;
    this.search = search;
  }

  /** Hands on the rows of {@code where} that have one of the keys. */
  static KeyLookup forRows(Load load, String where, Consumer<Row> found) {
    return new KeyLookup(load, where, (lookup, keys) -> lookup.find(keys, found));
  }

  /**
   * Hands on, as they were given, the keys that the source finds among the rows of {@code where}.
   */
  static KeyLookup forKeys(Load load, String where, Consumer<Row> found) {
    return new KeyLookup(
        load,
        where,
        (lookup, keys) -> {
          // Most groups have no such key, and then one query is enough.
          if (lookup.findsAny(keys)) {
            keys.stream().filter(key -> lookup.findsAny(List.of(key))).forEach(found);
          }
        });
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
      search.accept(this, waiting);
      waiting.clear();
    }
  }

  private boolean findsAny(List<Row> keys) {
    AtomicBoolean found = new AtomicBoolean();
    find(keys, row -> found.set(true));
    return found.get();
  }

  private void find(List<Row> keys, Consumer<Row> rows) {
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
    // Java writes a sign before a year of five digits, and counts the years BC from 0 down.
    String text = Literals.format(value);
    Matcher year = ODD_YEAR.matcher(text);
    if (!(value instanceof Temporal) || !year.matches()) {
      return text;
    }
    int number = Integer.parseInt(year.group(1));
    return number > 0
        ? number + year.group(2)
        : Strings.padStart(String.valueOf(1 - number), 4, '0') + year.group(2) + " BC";
  }
}
