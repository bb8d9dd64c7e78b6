package io.tidemark.extract.file;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.row.RecordMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Exports of a log of images, which overlap, and which a mart sums. */
class OverlapTest {
  private static final String HEADER = "recordmode,id,amount,day";

  private static Inbox inbox(Path folder) {
    Definitions costs = new Definitions("id bigint", "amount bigint", "day date");
    costs.key = List.of("id");
    costs.figures = List.of("amount");
    costs.images = Set.of(RecordMode.AFTER, RecordMode.BEFORE, RecordMode.REVERSE);
    costs.delta = FileDeltasTest.byDay(null);
    Inbox inbox = new Inbox(folder, costs);
    inbox.audience = Definitions.feeding(StoreKind.MART, false);
    return inbox;
  }

  @Test
  void rowThatReturnsToAnEarlierStateWithinOneStampArrives(@TempDir Path folder) {
    Inbox inbox = inbox(folder);
    inbox.write("a.csv", HEADER, ",1,1,2020-01-01", "X,1,-1,2020-01-01", ",1,2,2020-01-01");
    assertThat(sum(inbox.load())).isEqualTo(2);
    inbox.write("b.csv", HEADER, "X,1,-2,2020-01-01", ",1,1,2020-01-01");
    assertThat(sum(inbox.load())).isEqualTo(-1);
    inbox.write("c.csv", HEADER, "X,1,-1,2020-01-01", ",1,7,2020-01-01");
    assertThat(sum(inbox.load())).isEqualTo(6);
    inbox.write("d.csv", HEADER, "R,1,-7,2020-01-01", ",1,7,2020-01-01");
    assertThat(inbox.load()).hasSize(2);
  }

  @Test
  void beforeImageWithAStampBelowTheFloorComesWithItsAfterImage(@TempDir Path folder) {
    Inbox inbox = inbox(folder);
    inbox.write("a.csv", HEADER, ",1,10,2020-01-01", ",2,5,2020-06-01");
    assertThat(sum(inbox.load())).isEqualTo(15);
    inbox.write("b.csv", HEADER, "X,1,-10,2020-01-01", ",1,11,2020-06-01");
    assertThat(sum(inbox.load())).isEqualTo(1);
    inbox.write("c.csv", HEADER, "X,1,-10,2020-01-01", ",1,11,2020-06-01", ",3,4,2020-06-01");
    assertThat(inbox.load()).containsExactly("3|4|2020-06-01");
  }

  @Test
  void fileThatEndedBetweenTheTwoImagesGivesOnlyTheSecondOnceItHasGrown(@TempDir Path folder) {
    Inbox inbox = inbox(folder);
    inbox.write("log.csv", HEADER, ",1,1,2020-01-01", "X,1,-1,2020-01-01");
    assertThat(inbox.load()).hasSize(2);
    inbox.write("log.csv", HEADER, ",1,1,2020-01-01", "X,1,-1,2020-01-01", ",1,2,2020-01-01");
    assertThat(inbox.load()).containsExactly("1|2|2020-01-01");
  }

  @Test
  void beforeImageThatEndedAFileIsNotRepeatedOnceItIsBelowTheFloor(@TempDir Path folder) {
    Inbox inbox = inbox(folder);
    String cut = ",1,10,2020-01-01\n,2,5,2020-06-01\nX,1,-10,2020-01-01";
    inbox.write("log.csv", HEADER, cut);
    assertThat(sum(inbox.load())).isEqualTo(5);
    inbox.write("log.csv", HEADER, cut, ",1,11,2020-06-01");
    assertThat(inbox.load()).containsExactly("1|11|2020-06-01");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void changeWhoseImagesCameApartDoesNotSwallowALaterBeforeImage(
      boolean inOneFile, @TempDir Path folder) {
    Inbox inbox = inbox(folder);
    String first = ",1,1,2020-01-01\nX,1,-1,2020-01-01\n,2,0,2020-01-01";
    inbox.write("a.csv", HEADER, first, inOneFile ? ",1,2,2020-01-01" : "");
    inbox.write("b.csv", HEADER, inOneFile ? "" : ",1,2,2020-01-01");
    assertThat(sum(inbox.load())).isEqualTo(2);
    inbox.write(
        "c.csv",
        HEADER,
        "X,1,-2,2020-01-01",
        ",1,1,2020-01-01",
        "X,1,-1,2020-01-01",
        ",1,7,2020-01-01");
    assertThat(sum(inbox.load())).isEqualTo(5);
  }

  @Property(tries = 100, seed = "3")
  void sumFollowsTheLogHoweverFarBackEachExportStarts(@ForAll long seed, @ForAll boolean oldStamps)
      throws IOException {
    Random random = new Random(seed);
    Path folder = Files.createTempDirectory("inbox");
    try {
      Inbox inbox = inbox(folder);
      List<String> log = new ArrayList<>();
      Set<String> images = new HashSet<>();
      long[] amounts = new long[3];
      LocalDate[] stamps = new LocalDate[3];
      LocalDate day = LocalDate.of(2020, 1, 1);
      long loaded = 0;
      for (int file = 10; file < 20; file++) {
        int from = random.nextInt(log.size() + 1);
        for (int change = 0; change < 3; change++) {
          day = day.plusDays(random.nextInt(8) == 0 ? 2 : 0);
          int id = random.nextInt(3);
          long amount = random.nextLong(1, 5);
          String after = ",%d,%d,%s".formatted(id, amount, day);
          String before = "X,%d,%d,%s".formatted(id, -amounts[id], oldStamps ? stamps[id] : day);
          // Nothing tells a change from an overlap if both its images have come before.
          if (images.addAll(List.of(before, after))) {
            log.add(stamps[id] == null ? after : before + "\n" + after);
            amounts[id] = amount;
            stamps[id] = day;
          }
        }
        inbox.write(file + ".csv", HEADER, String.join("\n", log.subList(from, log.size())));
        loaded += sum(inbox.load());
        assertThat(loaded).isEqualTo(Arrays.stream(amounts).sum());
      }
      assertThat(sum(inbox.stock().orElseThrow())).isEqualTo(loaded);
    } finally {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private static long sum(List<String> images) {
    return images.stream().mapToLong(image -> Long.parseLong(image.split("\\|", -1)[1])).sum();
  }
}
