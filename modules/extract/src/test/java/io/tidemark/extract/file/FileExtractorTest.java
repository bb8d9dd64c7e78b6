package io.tidemark.extract.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.model.definition.Delta;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.request.LoadOptions;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileExtractorTest {
  private static final String HEADER = "id,team,amount";

  @TempDir Path folder;
  private Inbox inbox;

  @BeforeEach
  void open() {
    inbox = new Inbox(folder, Definitions.items());
  }

  private void feedAMart() {
    inbox.audience = Definitions.feeding(StoreKind.MART, false);
  }

  @Test
  void eachNewFileIsOneRequestInNameOrderAndAnIdlePollChangesNothing() {
    assertThat(inbox.load()).isEmpty();
    assertThat(inbox.pointer).isEqualTo(Pointer.NEW);
    inbox.write("b.csv", HEADER, "2,a,2");
    inbox.write("a.csv", HEADER, "1,a,1");
    inbox.write(".a.csv", HEADER, "9,a,9");
    assertThat(inbox.request(LoadOptions.AUTO)).containsExactly("1|a|1.00");
    assertThat(inbox.last.more()).isTrue();
    assertThat(inbox.load()).containsExactly("2|a|2.00");
    Pointer before = inbox.pointer;
    assertThat(inbox.load()).isEmpty();
    assertThat(inbox.pointer).isEqualTo(before);
    assertThat(inbox.last.receipts()).isEmpty();
  }

  @Test
  void patternReachesIntoFolders() {
    Path in = folder.resolve("in");
    inbox = new Inbox(in, Definitions.items());
    inbox.pattern = "**/*.csv";
    Folder files = new Folder((Origin.FileSet) inbox.definition.files(in, inbox.pattern).origin());
    assertThat(files.view()).isEmpty();
    inbox.write("a.csv", HEADER, "1,a,1");
    Optional<String> one = files.view();
    inbox.write("x/y/b.csv", HEADER, "2,a,2");
    inbox.write("../c.csv", HEADER, "3,a,3");
    assertThat(inbox.load()).containsExactly("1|a|1.00", "2|a|2.00");
    assertThat(files.view()).isPresent().isNotEqualTo(one);
  }

  @Test
  void rewriteThatKeepsSizeAndTimeIsNoticedEvenOnceTheDigestIsRemembered() throws Exception {
    inbox.write("a.csv", HEADER, "1,a,1");
    FileTime time = Files.getLastModifiedTime(folder.resolve("a.csv"));
    Thread.sleep(3100);
    inbox.load();
    inbox.write("a.csv", HEADER, "1,a,2");
    Files.setLastModifiedTime(folder.resolve("a.csv"), time);
    assertThat(inbox.load()).containsExactly("1|a|2.00");
    Files.setLastModifiedTime(folder.resolve("a.csv"), FileTime.from(Instant.EPOCH));
    assertThat(inbox.load()).isEmpty();
  }

  @Test
  void knownRowsUnderANewNameAreLoadedOnlyWhereTheyCannotCountTwice() {
    inbox.write("a.csv", HEADER, "1,a,1", "2,a,2");
    inbox.load();
    inbox.write("b.csv", HEADER, "1,a,1", "2,a,2");
    assertThat(inbox.load()).hasSize(2);
    feedAMart();
    inbox.write("c.csv", "amount;id;team", "2,00;2;a", "1,00;1;a");
    assertThatThrownBy(inbox::load)
        .hasMessageContainingAll("c.csv", "a.csv", "totals", "--force", "--skip");
    inbox.write("d.csv", HEADER, "3,a,3");
    assertThat(inbox.skip()).containsExactly("3|a|3.00");
    inbox.write("e.csv", HEADER, "3,a,3");
    assertThat(inbox.force()).containsExactly("3|a|3.00");
    assertThat(inbox.load()).isEmpty();
  }

  @Test
  void forcingAFileThatGrewTakesOnlyItsNewRows() {
    feedAMart();
    inbox.write("a.csv", HEADER);
    inbox.load();
    inbox.write("a.csv", HEADER, "1,a,1");
    assertThat(inbox.load()).hasSize(1);
    inbox.write("a.csv", HEADER, "1,a,1", "2,a,2");
    assertThatThrownBy(inbox::load).hasMessageContainingAll("grown", "--force");
    assertThat(inbox.force()).containsExactly("2|a|2.00");
    inbox.write("a.csv", HEADER + "\r", "1,a,1.00\r", "2,a,2\r");
    assertThat(inbox.load()).isEmpty();
    inbox.write("a.csv", HEADER, "1,a,1", "2,a,25", "3,a,3");
    assertThatThrownBy(inbox::load).hasMessageContaining("changed");
    assertThat(inbox.force()).hasSize(3);
  }

  @Test
  void fileThatChangesWhileItIsReadIsNotTaken() {
    inbox.write("a.csv", HEADER + "\n1,a,1".repeat(10_000));
    inbox.progress = rows -> inbox.write("a.csv", HEADER + "\n1,a,1".repeat(10_001));
    assertThatThrownBy(inbox::load).hasMessageContaining("changed while it was read");
    inbox.progress = rows -> {};
    assertThat(inbox.load()).hasSize(10_001);
  }

  @Test
  void initStartsOverFromTheFilesAsTheyAre() throws IOException {
    feedAMart();
    assertThatThrownBy(() -> inbox.load(UpdateMode.DELTA)).hasMessageContaining("no init");
    inbox.write("a.csv", HEADER, "1,a,1");
    inbox.write("b.csv", HEADER, "2,a,2");
    inbox.load();
    Files.delete(folder.resolve("a.csv"));
    inbox.write("c.csv", HEADER, "3,a,3");
    assertThat(inbox.request(LoadOptions.of(UpdateMode.INIT)))
        .containsExactly("2|a|2.00", "3|a|3.00");
    assertThat(inbox.last.content().replaces()).contains(Selection.ALL);
    inbox.write("a.csv", HEADER, "1,a,1");
    assertThat(inbox.load()).containsExactly("1|a|1.00");
    inbox.pointer = new Pointer.Unset(true);
    assertThat(inbox.load()).hasSize(3);
    assertThat(inbox.last.content().replaces()).contains(Selection.ALL);
  }

  @Test
  void initWithoutDataPassesOverThePresentFilesBadOnesToo() {
    inbox.write("a.csv", HEADER, "1,a,1");
    inbox.write("b.csv", HEADER, "junk");
    assertThat(inbox.load(UpdateMode.INIT_WITHOUT_DATA)).isEmpty();
    inbox.write("c.csv", HEADER, "2,a,2");
    assertThat(inbox.load(UpdateMode.DELTA)).containsExactly("2|a|2.00");
    assertThat(inbox.stock()).contains(List.of("2|a|2.00"));
  }

  @Test
  void stockIsTheKnownFilesInTheOrderTheyWereLoaded() throws IOException {
    feedAMart();
    inbox.write("b.csv", HEADER, "1,a,1");
    inbox.load();
    Files.move(folder.resolve("b.csv"), folder.resolve("c.csv"));
    inbox.skip();
    inbox.write("a.csv", HEADER, "1,a,2");
    assertThat(inbox.stock()).contains(List.of("1|a|1.00", "1|a|2.00"));
    Files.delete(folder.resolve("c.csv"));
    assertThat(inbox.stock()).isEmpty();
    assertThat(inbox.last.observation().notes())
        .singleElement()
        .asString()
        .contains("b.csv", "--mode init");
  }

  @Test
  void furtherColumnIsAddedAsTextAndAMissingDeclaredOneIsRefused() {
    inbox.write("a.csv", "ID,Team,Amount,Cost Center", "1,a,1,007");
    assertThat(inbox.describe().shape().names())
        .containsExactly("id", "team", "amount", "Cost Center");
    inbox.write("b.csv", "region,recordmode,cost_center," + HEADER, "north,,008,2,a,2");
    inbox.write("c.csv", HEADER, "3,a,3");
    assertThat(inbox.load())
        .containsExactly("1|a|1.00|007", "2|a|2.00|008|north", "3|a|3.00|null|null");
    inbox.write("d.csv", "id,team", "4,a");
    assertThatThrownBy(inbox::load).hasMessageContainingAll("d.csv:1", "\"amount\"");
    assertThat(inbox.describe().notes()).singleElement().asString().contains("d.csv");
  }

  @Test
  void definitionThatFitsNoFileIsRefused() {
    inbox.write("a.csv", "id,team,amont", "1,a,1");
    assertThatThrownBy(inbox::describe).hasMessageContainingAll("\"amount\"", "\"amont\"");
  }

  @Test
  void zeroDatesAreCounted() {
    inbox = new Inbox(folder, new Definitions("id text", "day date"));
    inbox.write("a.csv", "id,day", "1,00000000", "2,00000000");
    assertThat(inbox.load()).containsExactly("1|null", "2|null");
    assertThat(inbox.last.observation().notes())
        .singleElement()
        .asString()
        .contains("a.csv: 2 dates");
  }

  @Test
  void firstRequestDeletesOnlyKeysThatItSelectedItself() {
    inbox.definition.select = new Selection(Map.of("team", new Condition.Equal("a")));
    inbox.write("a.csv", HEADER, "1,a,1", "2,b,2", "3,a,3", "3,b,3");
    assertThat(inbox.load()).containsExactly("1|a|1.00", "3|a|3.00", "D 3|null|null");
    inbox.write("b.csv", HEADER, "1,b,1");
    assertThat(inbox.load()).containsExactly("D 1|null|null");
  }

  @Test
  void underDeltaFullTheFilesTogetherReplaceEverything() throws IOException {
    inbox.definition.delta = new Delta.Full();
    assertThatThrownBy(inbox::load).hasMessageContaining("no file matches");
    inbox.write("a.csv", HEADER, "1,a,1");
    inbox.write("b.csv", HEADER, "2,a,2");
    assertThat(inbox.request(LoadOptions.AUTO)).hasSize(2);
    inbox.load();
    assertThat(inbox.last.content().isEmpty()).isTrue();
    assertThat(inbox.stock()).contains(List.of("1|a|1.00", "2|a|2.00"));
    Files.write(folder.resolve("a.csv"), new byte[0]);
    assertThatThrownBy(inbox::load).hasMessageContaining("a.csv is blank");
    Files.delete(folder.resolve("a.csv"));
    assertThat(inbox.load()).containsExactly("2|a|2.00");
    assertThat(inbox.last.content().replaces()).contains(Selection.ALL);
  }
}
