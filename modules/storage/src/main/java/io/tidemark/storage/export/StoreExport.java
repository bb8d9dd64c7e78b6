package io.tidemark.storage.export;

import static java.util.stream.Collectors.joining;

import io.tidemark.model.catalog.Store;
import io.tidemark.model.configuration.StoreTables;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.report.RowQuery;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Request;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Widening;
import io.tidemark.model.selection.Selection;
import io.tidemark.model.selection.SelectionSql;
import io.tidemark.storage.activation.Images;
import io.tidemark.storage.activation.Layout;
import io.tidemark.storage.activation.Predicates;
import io.tidemark.storage.activation.Session;
import io.tidemark.storage.activation.Stage;
import io.tidemark.storage.pack.PackageStore;
import io.tidemark.storage.queue.RequestLog;
import java.io.OutputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Answers {@code show}. */
public final class StoreExport {
  private static final int ENTRIES_AT_ONCE = 500;
  private static final int BYTES_AT_ONCE = 1 << 20;

  /** One package of the change log. */
  private record Part(Request entry, int number) {}

  private final Session session;
  private final Store store;
  private final RowQuery query;
  private final OutputStream out;
  private long toSkip;

  public StoreExport(Session session, Store store, RowQuery query, OutputStream out) {
    if (query.offset() < 0 || query.limit().orElse(0) < 0) {
      throw ErrorCode.INVALID.because("the offset or limit is negative.", "Give 0 or more.");
    }
    this.session = session;
    this.store = store;
    this.query = query;
    this.out = out;
    toSkip = query.offset();
  }

  /** {@code stored} is the shape that the table has now, and empty while there is no table. */
  public void rows(Optional<Shape> stored) throws SQLException {
    Shape shape = stored.orElse(store.shape());
    Selection where = query.where().resolve(shape);
    boolean active = Layout.active(store).isPresent();
    List<Column> columns = new ArrayList<>(active ? List.of() : StoreTables.INBOUND_COLUMNS);
    columns.addAll(shape.columns());
    List<String> order =
        active ? shape.key() : List.of(StoreTables.REQUEST.name(), StoreTables.POSITION.name());
    UnaryOperator<String> column = name -> "t." + PostgresSql.name(name);
    RowPrinter printer = printer(columns);
    if (stored.isPresent()) {
      printer.print(
          columns.stream().map(Column::name).map(column).toList(),
          "FROM %s AS t WHERE %s %s OFFSET %d LIMIT %d"
              .formatted(
                  Layout.all(store).get(0).sql(),
                  SelectionSql.forStore(where, column),
                  order.isEmpty()
                      ? ""
                      : order.stream().map(column).collect(joining(", ", "ORDER BY ", "")),
                  toSkip,
                  room(printer)));
    }
    printer.finish();
  }

  public void changeLog(PackageStore packages) throws SQLException {
    if (store.kind() == StoreKind.STAGING) {
      throw ErrorCode.REFUSED.because(
          "store \"" + store.name() + "\" is a staging store, which keeps no change log.",
          "Its images are in the table " + Layout.inbound(store).orElseThrow().sql() + ".");
    }
    Selection where = query.where().resolve(store.shape());
    List<Column> columns = new ArrayList<>();
    columns.add(StoreTables.REQUEST);
    columns.add(StoreTables.RECORD_MODE);
    columns.addAll(store.shape().columns());
    RowPrinter printer = printer(columns);
    for (List<Request> entries = entriesAfter(0);
        !entries.isEmpty() && room(printer) > 0;
        entries = entriesAfter(entries.get(entries.size() - 1).number())) {
      for (List<Part> parts : portions(entries, where.isAll())) {
        if (room(printer) > 0) {
          print(parts, packages, where, printer);
        }
      }
    }
    printer.finish();
  }

  // Small packages of one shape are rendered together, and large ones each by itself.
  private List<List<Part>> portions(List<Request> entries, boolean unfiltered) {
    List<List<Part>> portions = new ArrayList<>();
    List<Part> portion = new ArrayList<>();
    long bytes = 0;
    for (Request entry : entries) {
      Content content = entry.content();
      if (unfiltered && portions.isEmpty() && toSkip >= entry.rows()) {
        toSkip -= entry.rows();
        continue;
      }
      for (int number = 0; number < content.batch().packages(); number++) {
        if (portion.isEmpty()
            || bytes >= BYTES_AT_ONCE
            || !portion.get(0).entry().content().shape().equals(content.shape())) {
          portion = new ArrayList<>();
          portions.add(portion);
          bytes = 0;
        }
        portion.add(new Part(entry, number));
        bytes += content.batch().bytes() / content.batch().packages();
      }
    }
    return portions;
  }

  private void print(List<Part> parts, PackageStore packages, Selection where, RowPrinter printer)
      throws SQLException {
    Stage stage = new Stage(session, parts.get(0).entry().content().shape(), field -> true);
    stage.fill(
        writer -> {
          for (Part part : parts) {
            Content content = part.entry().content();
            long request = part.entry().number();
            Images.of(content, content.batch().read(part.number(), packages::read))
                .forEach((mode, row, fault) -> writer.add(request, mode.code(), row, null));
          }
        });
    UnaryOperator<String> value =
        name -> {
          ColumnType type = store.shape().column(name).type();
          // An entry may hold an integer figure in a wider type than the table.
          boolean wider = type.isWholeNumber() && store.shape().figures().contains(name);
          ColumnType logged = stage.shape().typeOf(name).orElse(type);
          return Widening.cast(stage.column(name), logged, wider ? ColumnType.NUMERIC : type);
        };
    // CSV would quote an empty text, to tell it from NULL.
    String mode =
        query.format() == RowQuery.Format.CSV
            ? "nullif(" + Stage.letter() + ", '')"
            : Stage.letter();
    String matches = "FROM %s AS s WHERE %s".formatted(stage.table(), Predicates.of(where, value));
    printer.print(
        Stream.concat(Stream.of("step", mode), store.shape().names().stream().map(value)).toList(),
        "%s ORDER BY s.seq OFFSET %d LIMIT %d".formatted(matches, toSkip, room(printer)));
    if (toSkip > 0) {
      toSkip -=
          Math.min(toSkip, Long.parseLong(session.texts("SELECT count(*) " + matches).get(0)));
    }
  }

  private List<Request> entriesAfter(long number) {
    return RequestLog.after(session.handle(), store.generation(), number, ENTRIES_AT_ONCE);
  }

  private long room(RowPrinter printer) {
    return query.limit().orElse(Long.MAX_VALUE - query.offset()) - printer.printed();
  }

  private RowPrinter printer(List<Column> columns) {
    RowPrinter.Style csv = query.raw() ? RowPrinter.Style.RAW_CSV : RowPrinter.Style.CSV;
    boolean json = query.format() == RowQuery.Format.JSON;
    return new RowPrinter(session, json ? RowPrinter.Style.JSON_LIST : csv, columns, out);
  }
}
