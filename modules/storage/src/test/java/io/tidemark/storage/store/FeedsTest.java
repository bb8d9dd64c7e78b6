package io.tidemark.storage.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.model.report.VerifyReport;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Delivery;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FeedsTest extends WarehouseCase {
  private static final String FULL =
      "in: {files: 'in/*.csv', delta: full, key: id, figures: amount}";

  @Test
  void replacementLogsOnlyTrueDifferencesAndKeepsMarkedKeys() {
    w.apply(ITEMS, STORE_AND_MART);
    w.push("in", ",1,a,1", ",2,a,2", ",3,b,4", ",4,a,8", ",,a,16", ",5,a,32");
    w.load("in", w.stock("in", team("a"), ",1,a,1", ",2,a,3", "X,4,,", ",5,c,32"));
    assertThat(w.log("items").stream().filter(line -> line.startsWith("2,")))
        .containsExactlyInAnyOrder(
            "2,X,2,a,-2", "2,,2,a,3", "2,R,,a,-16", "2,X,5,a,-32", "2,,5,c,32");
    assertThat(w.rows("totals")).containsExactly("a,12", "b,4", "c,32");
  }

  @Test
  void replacementSetsSumsInsideItsSelectionAndAddsOutside() {
    w.apply(
        FULL,
        "totals: {kind: mart, key: team, from: {source: in}}, sums: {rule: sum, from: {source: in}}");
    w.load("in", w.stock("in", Selection.ALL, ",1,a,1", ",2,b,2", ",3,,4"));
    w.load("in", w.stock("in", team("a"), ",1,a,8", ",4,b,16"));
    assertThat(w.rows("totals")).containsExactly("a,8", "b,18", ",4");
    w.load("in", w.stock("in", Selection.ALL, ",1,a,8"));
    assertThat(w.rows("totals")).containsExactly("a,8");
    assertThat(w.rows("sums")).containsExactly("1,a,8");
  }

  @Test
  void keyThatMovesIntoAReplacedSelectionIsNotAddedToItself() {
    w.apply(FULL, "sums: {rule: sum, from: {source: in}}");
    w.load("in", w.stock("in", Selection.ALL, ",1,a,1", ",2,b,2"));
    w.load("in", w.stock("in", team("a"), ",1,a,1", ",2,a,2"));
    assertThat(w.rows("sums")).containsExactly("1,a,1", "2,a,2");
  }

  @Test
  void planIsReplacedBesideActualsThatStay() {
    w.apply(
        FULL + ", " + Warehouse.source("actual", "new"),
        """
        both: {kind: mart, key: [team, vtype], from: [{source: in, map: {vtype: {value: plan}}},
          {source: actual, map: {vtype: {value: actual}}}]}""");
    w.push("actual", "N,1,a,10");
    w.load("in", w.stock("in", Selection.ALL, ",1,a,12", ",2,b,1"));
    w.load("in", w.stock("in", Selection.ALL, ",1,a,15"));
    assertThat(w.db.rows("SELECT team, vtype, amount FROM ods.both ORDER BY 2"))
        .containsExactly("a|actual|10", "a|plan|15");
  }

  @Test
  void rowThatFailsWhereLeavesButTakesNoOtherFeedsRow() {
    w.apply(
        ITEMS + ", " + Warehouse.source("other", "after"),
        "items: {from: [{source: in, where: {team: a}}, {source: other, where: {team: b}}]}");
    w.push("in", ",1,a,1", ",2,a,2");
    w.push("other", ",3,b,4", ",4,b,8");
    w.push("in", ",1,c,1", ",3,c,9", "D,4,,", ",5,a,1", ",5,c,1");
    assertThat(w.rows("items")).containsExactly("2,a,2", "3,b,4", "4,b,8");
  }

  @Test
  void whereOnAFigureTakesBackExactlyWhatItLetIn() {
    w.apply(
        ITEMS,
        STORE
            + """
            , large: {kind: mart, key: team, from: {store: items, where: {amount: {from: 5}}}},
            copy: {from: {store: items, where: {amount: {from: 5}}}},
            sums: {rule: sum, from: {store: items, where: {amount: {from: 5}}}}""");
    w.push("in", ",1,a,10", ",2,a,1", ",3,a,20", ",4,a,-7", ",5,a,6");
    w.push("in", ",1,a,2", ",2,a,11", "D,3,,", "D,4,,", ",5,a,8");
    assertThat(w.rows("large")).containsExactly("a,19");
    assertThat(w.rows("copy")).containsExactly("2,a,11", "5,a,8");
    assertThat(w.rows("sums")).containsExactly("2,a,11", "5,a,8");
  }

  @Test
  void deletedRowTakesOnlyItsShareFromASumByACoarserKey() {
    w.apply(ITEMS, STORE + ", by_team: {rule: sum, key: team, from: {store: items}}");
    w.push("in", ",1,a,10", ",2,a,1");
    w.push("in", "D,2,,");
    assertThat(w.db.rows("SELECT team, amount FROM ods.by_team")).containsExactly("a|10");
  }

  @Test
  void storeWithAnotherKeyFollowsRowsThatSwapTheirs() {
    w.apply(ITEMS, STORE + ", by_team: {key: team, from: {store: items}}");
    w.push("in", ",1,a,1", ",2,b,2");
    w.push("in", ",1,b,1", ",2,c,2");
    assertThat(w.rows("by_team")).containsExactly("1,b,1", "2,c,2");
  }

  @Test
  void declaredKeyThatRepeatsIsNamedAndNothingIsApplied() {
    w.apply(ITEMS, STORE);
    String[] lines =
        IntStream.range(0, 2500).mapToObj(i -> "," + i % 2499 + ",a,1").toArray(String[]::new);
    assertThatThrownBy(() -> w.load("in", w.stock("in", Selection.ALL, lines)))
        .hasMessageContaining("more than one row with the key (id) = (0)");
    assertThat(w.rows("items")).isEmpty();
  }

  @Test
  void firstFillSharesItsPackagesUnlessAViewNeedsTheKey() {
    w.nullable = false;
    w.apply(ITEMS, STORE_AND_MART + ", viewed: {from: {source: in}}");
    w.db.execute("CREATE VIEW by_key AS SELECT id, team FROM ods.viewed GROUP BY id");
    Content content =
        w.content(
            "in", IntStream.range(0, 2500).mapToObj(i -> "," + i + ",a,1").toArray(String[]::new));
    w.load("in", content);
    assertThat(w.table("items").log().find(1).orElseThrow().content().batch())
        .isEqualTo(content.batch());
    assertThat(w.log("items")).containsExactlyInAnyOrderElementsOf(w.log("viewed")).hasSize(2500);
    w.push("in", ",7,a,3");
    assertThat(w.rows("totals")).containsExactly("a,2502");
    w.table("items").rollback(0, ALL_KEPT);
    w.settle();
    assertThat(w.rows("totals")).isEmpty();
  }

  @Test
  void stagingStoreKeepsEveryImageAndNoLog() {
    w.apply(ITEMS, "raw: {kind: staging, activate: false, from: {source: in}}");
    w.push("in", ",1,a,1", "D,1,,");
    assertThat(w.db.rows("SELECT request, recordmode, id FROM ods.raw_inbound"))
        .containsExactly("1||1", "1|D|1");
    assertThat(w.rows("raw")).hasSize(2);
    assertThatThrownBy(() -> w.table("raw").rollback(0, ALL_KEPT))
        .hasMessageContaining("no change log");
  }

  @Test
  void stockOpensALateStoreAtTheHead() {
    w.apply(ITEMS, STORE);
    w.push("in", ",1,a,1", ",2,a,2");
    w.push("in", "D,1,,");
    w.apply(ITEMS, STORE_AND_MART);
    UUID items = w.catalog.store("items").generation();
    w.table("totals")
        .apply(List.of(new Delivery(items, Delivery.Kind.OPENING, w.table("items").stock())));
    w.push("in", ",3,a,4");
    assertThat(w.rows("totals")).containsExactly("a,6");
  }

  @Test
  void rowsSurviveAChainThatChangesTheKeyAndChangesItBack() {
    w.apply(
        ITEMS,
        """
        items: {from: {source: in}}, fine: {key: [team, id], from: {store: items}},
        back: {key: [id], from: {store: fine}}, small: {key: [id], from: {store: fine, where: {amount: {to: 5}}}}""");
    w.push("in", ",1,a,1", ",2,b,2");
    w.push("in", ",1,b,1", ",2,a,2");
    assertThat(w.rows("back")).containsExactly("1,b,1", "2,a,2");
    w.push("in", ",1,b,9");
    assertThat(w.rows("small")).containsExactly("2,a,2");
  }

  @Test
  void feedThatLosesARowTakesOnlyItsShareOutOfASum() {
    w.apply(
        ITEMS + ", " + ITEMS.replaceFirst("in:", "other:"),
        """
        one: {from: {source: in}}, two: {from: {source: other}},
        both: {rule: sum, from: [{store: one}, {store: two, where: {amount: {to: 50}}}]}""");
    w.push("in", ",1,a,1", ",2,a,2", ",3,a,3");
    w.push("other", ",1,a,10", ",3,a,30");
    w.push("in", "D,1,,", "D,2,,");
    w.push("other", ",1,a,11", ",3,a,99");
    assertThat(w.rows("both")).containsExactly("1,a,11", "3,a,3");
  }

  @Test
  void replacedRangeOfTextIsOrderedByCodePointUnderAnyCollation() {
    w.apply(FULL, "totals: {kind: mart, key: team, from: {source: in}}");
    w.db.execute("ALTER TABLE ods.totals ALTER team TYPE text COLLATE \"en-x-icu\"");
    Selection from2026 =
        new Selection(Map.of("team", new Condition.Range(Optional.of("2026"), Optional.empty())));
    w.load("in", w.stock("in", Selection.ALL, ",1,2026,1", ",2,_none,10"));
    w.load("in", w.stock("in", from2026, ",1,2026,1", ",2,_none,10"));
    assertThat(w.rows("totals")).containsExactlyInAnyOrder("2026,1", "_none,10");
  }

  @Test
  void comparisonCountsWhatPendingRequestsDoNotExplain() {
    w.apply(ITEMS, STORE);
    w.push("in", ",1,a,1", ",2,a,2", ",3,a,3", ",4,a,4");
    Delivery pending = w.enqueue("in", w.content("in", ",4,a,5"));
    Delivery stock =
        w.opening("in", Delivery.Kind.OPENING, ",1,a,1", ",2,b,2", ",4,a,5", ",5,a,5", ",,a,6");
    VerifyReport report =
        w.table("items").compare(new Evidence(List.of(pending), List.of(stock), Map.of()));
    assertThat(List.of(report.missing(), report.extra(), report.different()))
        .containsExactly(2L, 1L, 1L);
    assertThat(report.examples())
        .contains(new VerifyReport.Difference("extra", Map.of("id", Optional.of("3"))));
    assertThat(
            w.table("items").compare(new Evidence(List.of(), List.of(stock), Map.of())).different())
        .isEqualTo(2);
    assertThat(w.rows("items")).containsExactly("1,a,1", "2,a,2", "3,a,3", "4,a,4");
  }
}
