package io.tidemark.extract.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.model.definition.Delta;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.request.LoadOptions;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileDeltasTest {
  private static final String HEADER = "id,team,day";

  @TempDir Path folder;
  private final Definitions source = new Definitions("id bigint", "team text", "day date");
  private Inbox inbox;

  @BeforeEach
  void open() {
    source.key = List.of("id");
    inbox = new Inbox(folder, source);
  }

  static Delta byDay(Duration holdBack) {
    return new Delta.ByField(
        List.of("day"),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.ofNullable(holdBack),
        Optional.empty(),
        Optional.empty());
  }

  private List<String> load(UpdateMode mode, String team) {
    return inbox.load(
        new LoadOptions(
            mode,
            new Selection(Map.of("team", new Condition.Equal(team))),
            Optional.empty(),
            false,
            false));
  }

  private List<String> loadAsOf(String date) {
    return inbox.load(
        new LoadOptions(
            UpdateMode.AUTO, Selection.ALL, Optional.of(LocalDate.parse(date)), false, false));
  }

  @Test
  void exportThatIsWrittenAgainDeliversOnlyWhatChanged() {
    source.delta = byDay(null);
    inbox.write("all.csv", HEADER, "1,a,2020-01-01", "2,a,2020-03-01");
    assertThat(inbox.load()).hasSize(2);
    for (String team : List.of("b", "a")) {
      inbox.write("all.csv", HEADER, "1,a,2020-01-01", "2," + team + ",2020-03-01");
      assertThat(inbox.load()).containsExactly("2|" + team + "|2020-03-01");
    }
    assertThat(inbox.last.observation().notes())
        .singleElement()
        .asString()
        .contains("below the floor");
    assertThat(inbox.stock()).contains(List.of("1|a|2020-01-01", "2|a|2020-03-01"));
  }

  @Test
  void overlappingExportsCountEachLineItemOnceInWhateverOrderTheirNamesPutThem() {
    source.delta = byDay(null);
    source.images = Set.of(RecordMode.NEW);
    inbox.audience = Definitions.feeding(StoreKind.MART, false);
    inbox.write("a.csv", HEADER, "2,a,2020-02-01", "3,a,2020-03-01");
    inbox.write("b.csv", HEADER, "1,a,2020-01-01", "2,a,2020-02-01");
    assertThat(inbox.load())
        .containsExactly("N 2|a|2020-02-01", "N 3|a|2020-03-01", "N 1|a|2020-01-01");
    assertThat(inbox.pointer.describe()).containsEntry("floor", "2020-02-29");
    inbox.write("c.csv", HEADER, "3,corrected,2020-03-01", "4,a,2020-03-01");
    assertThat(inbox.load()).containsExactly("N 4|a|2020-03-01");
    assertThat(inbox.stock().orElseThrow()).hasSize(4);
    assertThatThrownBy(() -> inbox.movePointer("2020-01-01")).hasMessageContaining("twice");
  }

  @Test
  void pointerThatIsMovedBackDeliversTheRowsFromThereAgain() {
    source.delta = byDay(null);
    inbox.write("a.csv", HEADER, "1,a,2020-01-01", "2,a,2020-02-01", "3,a,2020-03-01");
    inbox.load();
    inbox.movePointer("2020-02-01");
    assertThat(inbox.load()).containsExactly("2|a|2020-02-01", "3|a|2020-03-01");
  }

  @Test
  void heldRowsArriveLaterFromTheSameFile() {
    LocalDate recent = LocalDate.now(ZoneOffset.UTC).minusDays(3);
    source.delta = byDay(Duration.ofDays(10));
    inbox.write("a.csv", HEADER, "1,a,2020-01-01", "2,a," + recent);
    assertThat(inbox.load()).containsExactly("1|a|2020-01-01");
    Pointer waiting = inbox.pointer;
    assertThat(inbox.load()).isEmpty();
    assertThat(inbox.pointer).isEqualTo(waiting);
    inbox.write("b.csv", HEADER, "1,b,2020-01-01");
    assertThat(inbox.load()).containsExactly("1|b|2020-01-01");
    source.delta = byDay(null);
    assertThat(inbox.load()).containsExactly("2|a|" + recent);
    assertThat(inbox.load()).isEmpty();
  }

  @Test
  void oldDeleteDoesNotComeAgainWithItsFile() {
    source.delta = byDay(null);
    source.images = Set.of(RecordMode.AFTER, RecordMode.DELETE);
    String log = "recordmode," + HEADER + "\nD,1,,2020-01-01\n,1,a,2020-01-02\n,2,a,2020-03-01";
    inbox.write("log.csv", log);
    assertThat(inbox.load()).startsWith("D 1|null|null");
    inbox.write("log.csv", log, ",3,a,2020-03-01");
    assertThat(inbox.load()).containsExactly("3|a|2020-03-01");
  }

  @Test
  void imageThatTakesARowBackArrivesOnceAlthoughItRepeatsThatRow() {
    for (RecordMode adds : List.of(RecordMode.AFTER, RecordMode.NEW)) {
      source.delta = byDay(null);
      source.images = Set.of(adds, RecordMode.REVERSE);
      inbox = new Inbox(folder.resolve(adds.name()), source);
      inbox.write("a.csv", "recordmode," + HEADER, adds.letter() + ",1,a,2020-01-01");
      assertThat(inbox.load()).hasSize(1);

      inbox.write("b.csv", "recordmode," + HEADER, "R,1,a,2020-01-01");
      assertThat(inbox.load()).containsExactly("R 1|a|2020-01-01");
      assertThat(inbox.stock().orElseThrow()).hasSize(2).endsWith("R 1|a|2020-01-01");

      inbox.write("c.csv", "recordmode," + HEADER, "R,1,a,2020-01-01");
      assertThat(inbox.load()).isEmpty();
    }
  }

  @Test
  void beforeImageWithPlainSignsTakesItsRowOutOfASum() {
    Definitions costs = new Definitions("id bigint", "amount bigint", "day date");
    costs.key = List.of("id");
    costs.figures = List.of("amount");
    costs.images = Set.of(RecordMode.AFTER, RecordMode.BEFORE);
    costs.plainSigns = true;
    costs.delta = byDay(null);
    inbox = new Inbox(folder, costs);
    inbox.audience = Definitions.feeding(StoreKind.MART, false);

    inbox.write("a.csv", "recordmode,id,amount,day", ",1,10,2020-01-01");
    assertThat(inbox.load()).containsExactly("1|10|2020-01-01");
    inbox.write("b.csv", "recordmode,id,amount,day", "X,1,10,2020-01-01", ",1,15,2020-01-01");
    assertThat(inbox.load()).containsExactly("X 1|-10|2020-01-01", "1|15|2020-01-01");
  }

  @Test
  void badRowsThatDifferOnlyInTheirBadTextAreEachDeliveredOnce() {
    source.delta = byDay(null);
    source.images = Set.of(RecordMode.NEW);
    inbox.audience = Definitions.feeding(StoreKind.MART, true);
    inbox.write("a.csv", HEADER, "1x,a,2020-01-01", "3,a,soon");
    assertThat(inbox.load()).hasSize(2);

    inbox.write("b.csv", HEADER, "1x,a,2020-01-01", "2x,a,2020-01-01", "3,a,2020-01-01");
    assertThat(inbox.load()).containsExactly("N null|a|2020-01-01 b.csv:3 {id=2x}");
  }

  @Test
  void initsExtendTheSelectionAndLaterFilesAreReadForTheirUnion() {
    inbox.write("a.csv", HEADER, "1,a,", "2,b,", "3,c,", "4,b,", "4,a,");
    assertThat(load(UpdateMode.INIT, "a")).containsExactly("1|a|null", "4|a|null");
    assertThat(load(UpdateMode.INIT, "b")).containsExactly("2|b|null", "4|b|null", "4|a|null");
    inbox.write("b.csv", HEADER, "1,b,", "2,c,");
    assertThat(inbox.load()).containsExactly("1|b|null", "D 2|null|null");
    inbox.load(UpdateMode.INIT);
    assertThatThrownBy(() -> load(UpdateMode.INIT, "c")).hasMessageContaining("overlap");
  }

  @Test
  void windowIsReplacedAndARowThatMovedOutOfItIsUpdated() {
    Delta.Window window = new Delta.Window(Optional.of(0), Optional.of(0), Delta.Unit.MONTH);
    source.delta = new Delta.Replace(Selection.ALL, Map.of("day", window));
    inbox.write(
        "all.csv", HEADER, "1,a,2011-01-05", "2,a,2011-02-05", "3,a,2011-02-06", "4,a,2011-02-07");
    assertThat(loadAsOf("2011-02-01")).hasSize(4);
    inbox.write("all.csv", HEADER, "1,b,2011-01-05", "2,b,2011-02-05", "3,b,2011-01-06");
    assertThat(loadAsOf("2011-02-19")).containsExactly("2|b|2011-02-05", "3|b|2011-01-06");
    assertThat(inbox.last.content().replaces().orElseThrow().toString())
        .contains("2011-02-01", "2011-02-28");
    assertThat(loadAsOf("2011-02-20")).containsExactly("2|b|2011-02-05");
  }
}
