package io.tidemark.storage.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.model.report.QuarantinedRow;
import io.tidemark.model.request.Delivery;
import io.tidemark.model.selection.Selection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class QuarantineTest extends WarehouseCase {
  private static final String QUARANTINING =
      STORE_AND_MART.replace("items: {from", "items: {on_error: quarantine, from");

  private void correct(String store, long id, String field, String value) {
    w.table(store).correct(id, Map.of(field, Optional.of(value)));
  }

  @Test
  void laterRowsOfAKeyWaitAndAreReplayedInOrder() {
    w.apply(ITEMS, QUARANTINING);
    w.push("in", ",1,a,1", ",1,a,?ten", ",2,a,2", ",1,a,20", ",3,a,?no");
    w.push("in", ",1,b,30", ",2,a,4");
    StoreTable table = w.table("items");
    assertThat(w.rows("items")).containsExactly("1,a,1", "2,a,4");
    List<QuarantinedRow> errors = table.errors(0, 10);
    assertThat(errors)
        .extracting(row -> row.request() + " " + row.fields().get("amount").orElseThrow())
        .containsExactly("1 ?ten", "1 20", "1 ?no", "2 30");
    assertThat(errors.get(0).place()).isEqualTo("in.csv:2");
    assertThat(table.replay().rows()).isZero();
    assertThatThrownBy(() -> correct("items", 1, "amount", "x"))
        .hasMessageContaining("not a value");
    correct("items", 1, "AMOUNT", "10");
    assertThat(table.replay().rows()).isEqualTo(3);
    w.settle();
    assertThat(w.rows("totals")).containsExactly("a,4", "b,30");
    assertThat(table.discard(List.of())).isEqualTo(1);
    assertThat(table.state().quarantined()).isZero();
    assertThatThrownBy(() -> table.rollback(1, ALL_KEPT)).hasMessageContaining("replayed");
  }

  @Test
  void badKeyHoldsUpNoOtherRow() {
    w.apply(ITEMS, QUARANTINING);
    w.push("in", ",?one\0,a,1", ",,a,2");
    assertThat(w.rows("items")).containsExactly(",a,2");
    correct("items", 1, "id", "1");
    w.table("items").replay();
    assertThat(w.rows("items")).containsExactly("1,a,1", ",a,2");
  }

  @Test
  void notANumberNeverEntersASum() {
    w.apply(
        ADDITIVE,
        "held: {rule: sum, on_error: quarantine, from: {source: in}}, stops: {kind: mart, from: {source: in}}");
    List<Delivery> request = List.of(w.enqueue("in", w.content("in", "A,1,a,1", "A,2,a,NaN")));
    assertThatThrownBy(() -> w.table("stops").apply(request))
        .hasMessageContaining(
            "row 2 (id = 2) of request 1 of source \"in\": field \"amount\" is NaN");
    w.table("held").apply(request);
    assertThat(w.rows("held")).containsExactly("1,a,1");
    assertThat(w.rows("stops")).isEmpty();
  }

  @Test
  void replacementKeepsTheRowOfABadKeyAndCountsItOnce() {
    w.apply(
        "in: {files: 'in/*.csv', delta: full, key: id, figures: amount}",
        "sums: {rule: sum, on_error: quarantine, from: {source: in}}, totals: {kind: mart, key: team, on_error: quarantine, from: {source: in}}");
    w.load("in", w.stock("in", Selection.ALL, ",1,a,1", ",2,a,2"));
    w.load("in", w.stock("in", Selection.ALL, ",1,a,?x", ",2,a,2"));
    w.load("in", w.stock("in", Selection.ALL, ",1,a,?x", ",2,a,2"));
    assertThat(w.rows("sums")).containsExactly("1,a,1", "2,a,2");
    for (String store : List.of("sums", "totals")) {
      List<QuarantinedRow> errors = w.table(store).errors(0, 10);
      assertThat(errors).hasSize(1);
      correct(store, errors.get(0).id(), "amount", "4");
      w.table(store).replay();
    }
    assertThat(w.rows("sums")).containsExactly("1,a,4", "2,a,2");
    assertThat(w.rows("totals")).containsExactly("a,6");
  }

  @Test
  void undoneRequestIsQuarantinedOnceWhenItComesAgain() {
    w.apply(ITEMS, QUARANTINING);
    w.push("in", ",1,a,?x");
    w.table("items").rollback(0, ALL_KEPT);
    w.table("items").resume(List.of());
    w.settle();
    assertThat(w.table("items").errors(0, 10)).hasSize(1);
  }

  @Test
  void replacementMendsARowWhoseReplacedFieldWasBad() {
    w.apply(
        "in: {files: 'in/*.csv', delta: full, key: id, figures: amount}",
        "items: {on_error: quarantine, from: {source: in}}");
    w.load("in", w.stock("in", Selection.ALL, ",1,a,1"));
    w.load("in", w.stock("in", team("a"), ",1,?x,2", ",2,?y,4"));
    w.load("in", w.stock("in", team("a"), ",1,a,3"));
    assertThat(w.table("items").errors(0, 10))
        .map(row -> row.fields().get("id"))
        .containsExactly(Optional.of("2"));
    assertThat(w.rows("items")).containsExactly("1,a,3");
  }

  @Test
  void badRowThatTheFeedDoesNotWantStopsNothing() {
    w.apply(ITEMS, "items: {from: {source: in, where: {team: a}}}");
    w.push("in", ",1,b,?x", ",2,a,2");
    assertThat(w.rows("items")).containsExactly("2,a,2");
  }
}
