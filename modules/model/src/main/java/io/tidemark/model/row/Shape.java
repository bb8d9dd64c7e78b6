package io.tidemark.model.row;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The structure of a feed's or a store's rows.
 *
 * @param key the names of the key columns; empty for keyless rows
 * @param figures the names of the columns that can be summed
 */
public record Shape(List<Column> columns, List<String> key, List<String> figures) {
  public Shape {
    columns = List.copyOf(columns);
    key = List.copyOf(key);
    figures = List.copyOf(figures);
    Set<String> names = columns.stream().map(Column::name).collect(Collectors.toSet());
    checkArgument(names.size() == columns.size(), "column names repeat");
    checkArgument(names.containsAll(key) && names.containsAll(figures), "unknown key or figure");
  }

  public List<String> names() {
    return columns.stream().map(Column::name).toList();
  }

  public List<Column> keyColumns() {
    return key.stream().map(this::column).toList();
  }

  public Optional<Column> find(String name) {
    return columns.stream().filter(column -> column.name().equals(name)).findAny();
  }

  public Optional<ColumnType> typeOf(String name) {
    return find(name).map(Column::type);
  }

  public Column column(String name) {
    return columns.get(indexOf(name));
  }

  public int indexOf(String name) {
    for (int index = 0; index < columns.size(); index++) {
      if (columns.get(index).name().equals(name)) {
        return index;
      }
    }
    throw new IllegalArgumentException("no column " + name);
  }

  public int[] indexesOf(List<String> names) {
    return names.stream().mapToInt(this::indexOf).toArray();
  }
}
