package io.tidemark.extract.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.model.row.RecordMode;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that are copied, written over or widened, and the stock that they then give. */
class ChangedFilesTest {
  private static final String HEADER = "id,amount,day";

  @TempDir Path folder;
  private final Definitions costs = new Definitions("id bigint", "amount bigint", "day date");

  private Inbox inbox(boolean byDay) {
    costs.key = List.of("id");
    costs.figures = List.of("amount");
    if (byDay) {
      costs.delta = FileDeltasTest.byDay(null);
    }
    return new Inbox(folder, costs);
  }

  @Test
  void copyOfAnOldFilePutsNoOldValueBack() {
    Inbox inbox = inbox(true);
    inbox.write("a.csv", HEADER, "1,1,2020-01-10");
    inbox.load();
    inbox.write("b.csv", HEADER, "1,2,2020-01-11");
    inbox.load();
    inbox.write("copy.csv", HEADER, "1,1,2020-01-10");
    assertThat(inbox.load()).isEmpty();
    assertThat(inbox.stock().orElseThrow()).last().isEqualTo("1|2|2020-01-11");
    assertThat(inbox.load(UpdateMode.INIT)).last().isEqualTo("1|2|2020-01-11");
  }

  @Test
  void valueThatReturnsWithinOneStampArrivesThoughItsFileIsNotNew() {
    Inbox inbox = inbox(true);
    inbox.write("a.csv", HEADER, "1,1,2020-01-10");
    inbox.write("b.csv", HEADER, "1,2,2020-01-10");
    inbox.load();
    inbox.write("c.csv", HEADER, "1,1,2020-01-10");
    assertThat(inbox.load()).containsExactly("1|1|2020-01-10");
    assertThat(inbox.stock().orElseThrow()).last().isEqualTo("1|1|2020-01-10");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void fileThatWasWrittenOverGivesTheStockOnlyWhileItHasItsEarlierKeys(boolean byDay) {
    Inbox inbox = inbox(byDay);
    inbox.write("export.csv", HEADER, "1,1,2020-01-10", "2,2,2020-01-10");
    inbox.load();
    inbox.write("export.csv", HEADER, "2,2,2020-01-10", "1,5,2020-01-11", "3,3,2020-01-11");
    assertThat(inbox.stock().orElseThrow()).hasSize(3);
    inbox.write("export.csv", HEADER, "3,3,2020-01-11", "4,4,2020-01-12", "5,5,2020-01-12");
    assertThat(inbox.stock()).isEmpty();
    inbox.load(UpdateMode.INIT);
    assertThat(inbox.stock().orElseThrow()).hasSize(3);
  }

  @Test
  void fileThatWasForcedOnTopOfItsEarlierRowsGivesNoStock() {
    Inbox inbox = inbox(false);
    costs.images = Set.of(RecordMode.NEW);
    inbox.audience = Definitions.feeding(StoreKind.MART, false);
    inbox.write("export.csv", HEADER, "1,1,2020-01-10");
    inbox.load();
    inbox.write("export.csv", HEADER, "1,10,2020-01-10");
    assertThat(inbox.force()).hasSize(1);
    assertThat(inbox.stock()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void fileThatWasRotatedStillGivesItsRows(boolean byDay) {
    Inbox inbox = inbox(byDay);
    inbox.write("export.csv", HEADER, "1,1,2020-01-10");
    inbox.load();
    inbox.write("old.csv", HEADER, "1,1,2020-01-10");
    inbox.write("export.csv", HEADER, "2,2,2020-01-11");
    inbox.load();
    assertThat(inbox.stock().orElseThrow()).containsOnly("1|1|2020-01-10", "2|2|2020-01-11");
  }

  @Test
  void fileWithOnlyAHeaderHidesNoColumnOfTheOthers() {
    Inbox inbox = inbox(true);
    costs.key = List.of();
    costs.images = Set.of(RecordMode.NEW);
    inbox.write("a.csv", HEADER);
    inbox.write("b.csv", HEADER + ",line", "1,5,2020-01-10,1");
    inbox.write("c.csv", HEADER + ",line", "1,5,2020-01-10,2");
    assertThat(inbox.load()).hasSize(2);
  }

  @Test
  void overlapOfKeylessFilesIsKnownThoughTheLaterOneHasAnotherColumn() {
    Inbox inbox = inbox(true);
    costs.key = List.of();
    costs.images = Set.of(RecordMode.NEW);
    inbox.audience = Definitions.feeding(StoreKind.MART, false);
    inbox.write("a.csv", HEADER, "1,2,2020-01-10");
    inbox.load();
    inbox.write("b.csv", HEADER + ",note", "1,2,2020-01-10,p", "2,8,2020-01-11,r");
    assertThat(inbox.load()).hasSize(1);
    assertThat(inbox.stock().orElseThrow()).hasSize(2);
    assertThat(inbox.load(UpdateMode.INIT)).hasSize(2);
    inbox.write(
        "c.csv", HEADER + ",note", "1,2,2020-01-10,p", "2,8,2020-01-11,r", "3,1,2020-01-11,s");
    assertThat(inbox.load()).hasSize(1);
  }
}
