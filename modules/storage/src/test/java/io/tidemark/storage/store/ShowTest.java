package io.tidemark.storage.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.model.report.RowQuery;
import io.tidemark.model.request.Content;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.selection.Selection;
import io.tidemark.storage.database.Databases;
import io.tidemark.storage.export.ImageExport;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.OptionalLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ShowTest extends WarehouseCase {
  @BeforeEach
  void load() {
    w.apply(ITEMS, STORE_AND_MART);
    w.packageBytes = 1;
    w.push("in", ",10,=1+1,-12345678901234567890.10", ",9,a,1");
    w.push("in", ",9,a,2");
  }

  private String show(
      String store, boolean log, Selection where, long offset, long limit, RowQuery.Format format) {
    return w.show(store, new RowQuery(log, where, offset, OptionalLong.of(limit), format, false));
  }

  @Test
  void csvGuardsFormulasButNotNegativeNumbers() {
    assertThat(show("items", false, Selection.ALL, 0, 9, RowQuery.Format.CSV))
        .isEqualTo("id,team,amount\n9,a,2\n10,'=1+1,-12345678901234567890.10\n");
  }

  @Test
  void csvGuardsEachTextCellWhateverItsNeighboursHold() {
    w.columns.put("=note", ColumnType.TEXT);
    w.apply(ITEMS, STORE);
    w.db.execute(
        """
        TRUNCATE ods.items;
        INSERT INTO ods.items VALUES (1, E'a,"\\n=b', -1, '@c'), (2, '-"x",y', NULL, E'\\t'), (3, '', 1, U&'\\2003+1'),
          (4, NULL, 1, 'ü-'), (5, ' "=', 1, E'\\n=1')""");

    assertThat(show("items", false, Selection.ALL, 0, 9, RowQuery.Format.CSV))
        .isEqualTo(
            """
            id,team,amount,'=note
            1,"a,""
            =b",-1,'@c
            2,"'-""x"",y",,'\t
            3,"",1,'\u2003+1
            4,,1,ü-
            5," ""=",1,"'
            =1"
            """);
  }

  @Test
  void jsonHasExactNumbersAndNoRowCount() {
    assertThat(show("totals", false, Selection.ALL, 0, 1, RowQuery.Format.JSON))
        .isEqualTo("[{\"team\":\"=1+1\",\"amount\":-12345678901234567890.10}]\n");
    assertThat(show("totals", false, team("none"), 0, 1, RowQuery.Format.JSON)).isEqualTo("[]\n");
  }

  @Test
  void changeLogIsPagedAndFiltered() {
    String expected = "request,recordmode,id,team,amount\n2,X,9,a,-1\n";
    assertThat(show("items", true, team("a"), 1, 1, RowQuery.Format.CSV)).isEqualTo(expected);
    assertThat(show("items", true, Selection.ALL, 2, 1, RowQuery.Format.CSV)).isEqualTo(expected);
  }

  @Test
  void packageIsRenderedAsJsonLines() {
    Content content = w.table("items").log().find(2).orElseThrow().content();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new ImageExport(w.databases.own())
        .jsonLines(content, content.batch().read(0, w.packages::read), out);
    assertThat(out.toString(UTF_8))
        .isEqualTo(
            """
            {"recordmode":"X","id":9,"team":"a","amount":-1}
            {"recordmode":"","id":9,"team":"a","amount":2}
            """);
  }

  @Test
  void readerThatHangsUpSpoilsNoConnection() throws IOException {
    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    RowQuery all =
        new RowQuery(false, Selection.ALL, 0, OptionalLong.empty(), RowQuery.Format.CSV, true);
    for (int i = 0; i <= Databases.STORE_CONNECTIONS; i++) {
      assertThatThrownBy(() -> w.table("items").show(all, closed))
          .isInstanceOf(UncheckedIOException.class);
    }
    assertThat(w.rows("items")).hasSize(2);
  }

  @Test
  void columnWithTheNameOfALeadingOneGetsAnUnderscoreInTheChangeLog() {
    w.columns.put("request", ColumnType.TEXT);
    w.columns.put("request_", ColumnType.TEXT);
    w.apply(ITEMS, STORE);
    w.push("in", ",1,a,1,GET,PUT");
    RowQuery log =
        new RowQuery(true, Selection.ALL, 0, OptionalLong.empty(), RowQuery.Format.JSON, false);

    assertThat(w.show("items", log))
        .startsWith("[{\"request\":1,")
        .contains("\"request__\":\"GET\",\"request_\":\"PUT\"");
  }
}
