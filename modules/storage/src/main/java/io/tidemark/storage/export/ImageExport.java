package io.tidemark.storage.export;

import io.tidemark.model.configuration.StoreTables;
import io.tidemark.model.pack.Fault;
import io.tidemark.model.request.Content;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.storage.activation.Images;
import io.tidemark.storage.activation.Session;
import io.tidemark.storage.activation.Stage;
import io.tidemark.storage.database.Database;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Renders packages for outside subscribers. */
public final class ImageExport {

  private final Database database;

  public ImageExport(Database database) {
    this.database = database;
  }

  /**
   * Writes one object a line, with {@code recordmode} first. An image with a {@link Fault} has NULL
   * in its bad fields, and says why in a last member, {@code _fault}.
   */
  public void jsonLines(Content content, byte[] packageData, OutputStream out) {
    database.transaction(
        "render a package",
        handle -> {
          Session session = new Session(handle);
          Stage stage = new Stage(session, content.shape(), field -> true);
          stage.fill(
              writer ->
                  Images.of(content, packageData)
                      .forEach((mode, row, fault) -> writer.add(0, mode.code(), row, fault)));
          List<Column> columns = new ArrayList<>(List.of(StoreTables.RECORD_MODE));
          List<String> values = new ArrayList<>(List.of(Stage.letter()));
          columns.addAll(content.shape().columns());
          content.shape().names().forEach(field -> values.add(stage.column(field)));
          if (content.faults() > 0) {
            columns.add(new Column("_fault", ColumnType.of("json"), true));
            values.add("CAST(fault AS json)");
          }
          new RowPrinter(session, RowPrinter.Style.JSON_LINES, columns, out)
              .print(values, "FROM " + stage.table() + " AS s ORDER BY s.seq");
        });
  }
}
