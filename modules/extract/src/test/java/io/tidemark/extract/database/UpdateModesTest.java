package io.tidemark.extract.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.extract.Progress;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.UpdateMode;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class UpdateModesTest extends SourceTest {
  private static final String THREE_TEAMS =
      ITEMS + "INSERT INTO items VALUES (1, 'a', 1), (2, 'b', 10), (3, 'c', 100)";

  @Test
  void furtherInitsExtendTheSelection() {
    source.sql(THREE_TEAMS);
    source.apply(SUMMED + "delta: {field: changed_at, safety: 0s}");
    assertFails(ErrorCode.REFUSED, () -> source.load(UpdateMode.DELTA), "--mode init");
    source.load(UpdateMode.INIT, "a", "b");
    assertThat(source.last.content().replaces()).isEmpty();
    source.sql(
        "INSERT INTO items VALUES (4, 'a', 2); INSERT INTO items VALUES (5, 'c', 200), (6, 'd', 1000)");
    assertFails(ErrorCode.REFUSED, () -> source.load(UpdateMode.INIT, "b", "c"), "overlap");
    source.wantsStock = true;
    assertThat(source.load(UpdateMode.INIT, "c")).isEqualTo(2);
    assertThat(source.stock().sum()).isEqualTo(source.sum()).isEqualTo(311);
    assertDeliversOnce(1);
    assertThat(source.stock().sum()).isEqualTo(source.sum()).isEqualTo(313);
  }

  @Test
  void initOfTheSameSelectionOrOfAllReplacesIt() {
    source.sql(THREE_TEAMS);
    source.apply(SUMMED + BY_TIME);
    source.load(UpdateMode.INIT, "a");
    source.load(UpdateMode.INIT, "b");
    source.load(UpdateMode.INIT, "a");
    assertFails(ErrorCode.REFUSED, () -> source.load(UpdateMode.INIT, "b", "c"), "overlap");
    assertThat(source.sum()).isEqualTo(11);
    source.load(UpdateMode.INIT);
    assertDeliversOnce(0);
    assertThat(source.sum()).isEqualTo(111);
  }

  @Test
  void wholeReadIsAnnouncedSoThatStoresCanStartOnItsPackages() {
    List<UUID> announced = new ArrayList<>();
    source.progress =
        new Progress() {
          @Override
          public void accept(long rows) {}

          @Override
          public void expects(UpdateMode mode, String selection, Content content) {
            announced.add(content.batch().id());
          }
        };
    source.sql(THREE_TEAMS);
    source.define("table: items, figures: [amount]");

    assertThat(source.load()).isEqualTo(3);
    assertThat(announced).containsExactly(source.last.content().batch().id());
  }

  @Test
  void keyedRowMovesBetweenSelectionsAndOutOfThem() {
    source.sql(THREE_TEAMS);
    source.apply(BY_TIME);
    source.load(UpdateMode.INIT, "a");
    source.load(UpdateMode.INIT, "b");
    assertDeliversOnce(0);
    source.sql("UPDATE items SET team = chr(ascii(team) + 1), changed_at = now() WHERE id < 3");
    assertDeliversOnce(2);
    assertThat(source.mirror.rows("id", "team")).containsExactly("1|b");
  }

  @Test
  void initWithoutDataStartsFromNow() {
    source.sql(THREE_TEAMS + ", (4, 'a', 1000)");
    source.sql("UPDATE items SET changed_at = NULL WHERE id = 4");
    source.apply(SUMMED + BY_TIME);
    assertThat(source.load(UpdateMode.INIT_WITHOUT_DATA)).isZero();
    source.sql("INSERT INTO items VALUES (5, 'a', 2)");
    assertDeliversOnce(1);
    assertThat(source.sum()).isEqualTo(2);
  }

  @Test
  void fullSetsNoPointerAndALaterInitReplacesItsRows() {
    source.sql(THREE_TEAMS);
    source.apply(SUMMED + BY_TIME);
    source.load(UpdateMode.FULL);
    assertFails(ErrorCode.REFUSED, () -> source.load(UpdateMode.DELTA), "init");
    source.load(UpdateMode.INIT, "a");
    source.load(UpdateMode.INIT, "b");
    assertThat(source.sum()).isEqualTo(111);
    assertFails(ErrorCode.REFUSED, () -> source.load(UpdateMode.FULL), "totals");
  }

  @Test
  void fullBesideAPointerCountsAsADelivery() {
    source.sql(THREE_TEAMS);
    source.apply(BY_TIME);
    source.load();
    source.sql("UPDATE items SET amount = amount * 2");
    source.load(UpdateMode.FULL, "a");
    source.sql("UPDATE items SET amount = 1 WHERE id = 1");
    assertDeliversOnce(3);
    source.sql("UPDATE items SET amount = 2 WHERE id = 1");
    source.load(UpdateMode.FULL);
    assertDeliversOnce(0);
    assertThat(source.sum()).isEqualTo(222);
  }

  @Test
  void sourceWithNoDeltaIsReplacedByEachLoad() {
    source.sql(THREE_TEAMS);
    source.apply("select: {team: [{like: 'a%'}, c, \"it's\"]}");
    source.load();
    source.sql("DELETE FROM items WHERE id = 3");
    source.load();
    assertThat(source.last.mode()).isEqualTo(UpdateMode.FULL);
    assertThat(source.sum()).isEqualTo(1);
  }

  @Test
  void pointerGoesBackOnlyWhereNothingCounts() {
    source.sql(THREE_TEAMS);
    source.apply(BY_TIME);
    source.load();
    source.movePointer("2020-01-01");
    assertDeliversOnce(3);
    try (Loads summed = new Loads(source.database)) {
      summed.apply(SUMMED + BY_TIME);
      summed.load();
      assertFails(ErrorCode.REFUSED, () -> summed.movePointer("2020-01-01"), "totals");
      summed.movePointer(summed.pointer.describe().get("highest"));
      assertThat(summed.load()).isZero();
    }
  }
}
