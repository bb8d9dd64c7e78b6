package io.tidemark.storage.activation;

import static java.util.stream.Collectors.joining;

import io.tidemark.model.json.Json;
import io.tidemark.model.pack.Fault;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowBuilder;
import io.tidemark.model.row.Shape;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A temporary table of images. Besides their fields it has {@code step}, the store's request that
 * each belongs to, {@code seq}, their order, {@code mode}, and {@code fault} as JSON.
 */
public final class Stage {
  /** The mode of an image that only says that its key's row is to stay. */
  public static final byte KEEP = 'K';

  /** Takes images in the shape that the stage was made for. */
  public interface Writer {
    void add(long step, byte mode, Row row, @Nullable Fault fault);
  }

  private final Session session;
  private final Shape shape;
  private final List<String> fields;
  private final String table;
  private long rows;

  /** An empty stage for those fields of {@code shape} that are {@code wanted}. */
  public Stage(Session session, Shape shape, Predicate<String> wanted) throws SQLException {
    this.session = session;
    this.shape = shape;
    fields = shape.names().stream().filter(wanted).toList();
    table =
        session.temporaryTable(
            fields.stream()
                .map(field -> ", " + column(field) + " " + shape.column(field).type().sql())
                .collect(joining("", "step bigint, seq bigint, mode \"char\", fault text", "")));
  }

  public void fill(Consumer<Writer> source) throws SQLException {
    int[] kept = shape.indexesOf(fields);
    boolean whole = kept.length == shape.columns().size();
    RowBuilder staged = new RowBuilder();
    byte[] code = new byte[1];
    session.copyIn(
        "COPY " + table + " FROM STDIN (FORMAT binary)",
        copy ->
            source.accept(
                (step, mode, row, fault) -> {
                  code[0] = mode;
                  staged.addLong(step).addLong(++rows).addBytes(code, 0, 1);
                  if (fault == null) {
                    staged.addNull();
                  } else {
                    staged.addText(Json.write(fault));
                  }
                  if (whole) {
                    staged.addFields(row, 0, kept.length);
                  } else {
                    staged.addFields(row, kept);
                  }
                  copy.accept(staged.build());
                }));
  }

  long rows() {
    return rows;
  }

  public String table() {
    return table;
  }

  public Shape shape() {
    return shape;
  }

  public boolean has(String field) {
    return fields.contains(field);
  }

  /** The SQL of a field: NULL for one that these images lack. */
  public String column(String field) {
    return has(field) ? "f" + fields.indexOf(field) : "NULL";
  }

  /** The SQL of the record mode as users write it. */
  public static String letter() {
    return "btrim(CAST(mode AS text))";
  }
}
