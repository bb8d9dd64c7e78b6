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
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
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

  @Test
  void changeThatRepeatsAnEarlierOneOfItsStampArrives(@TempDir Path folder) {
    Inbox inbox = inbox(folder);
    String up = "X,1,-1,2020-01-01\n,1,2,2020-01-01";
    String down = "X,1,-2,2020-01-01\n,1,1,2020-01-01";
    inbox.write("a.csv", HEADER, ",1,1,2020-01-01", up, down);
    assertThat(sum(inbox.load())).isEqualTo(1);
    inbox.write("b.csv", HEADER, up, down);
    assertThat(inbox.load()).as("overlap").isEmpty();
    inbox.write("c.csv", HEADER, up);
    assertThat(inbox.load()).containsExactly("X 1|-1|2020-01-01", "1|2|2020-01-01");
    inbox.write("d.csv", HEADER, down, "X,1,-1,2020-01-01", ",1,7,2020-01-01");
    assertThat(sum(inbox.load())).isEqualTo(5);
  }

  @Test
  void postingsThatGrowDoNotBringBackWhatAnotherFileHasReversed(@TempDir Path folder) {
    Inbox inbox = inbox(folder);
    inbox.write("postings.csv", HEADER, ",1,10,2020-01-01");
    inbox.write("reversals.csv", HEADER, "R,1,-10,2020-01-01");
    assertThat(inbox.load()).hasSize(2);
    inbox.write("postings.csv", HEADER, ",1,10,2020-01-01", ",2,5,2020-01-01");
    assertThat(inbox.load()).containsExactly("2|5|2020-01-01");
  }

  @Test
  void reversalOfOneRowDoesNotSwallowTheBeforeImageOfAnother(@TempDir Path folder) {
    Inbox inbox = inbox(folder);
    inbox.write("a.csv", HEADER, ",1,10,2020-01-01", ",1,20,2020-01-01", "R,1,-10,2020-06-01");
    assertThat(sum(inbox.load())).isEqualTo(20);
    inbox.write("b.csv", HEADER, "X,1,-20,2020-01-01", ",1,25,2020-06-01");
    assertThat(sum(inbox.load())).isEqualTo(5);
  }

  @Test
  void keyThatHasSeveralRowsAtOnceCountsEachImageOnce(@TempDir Path folder) {
    Inbox inbox = inbox(folder);
    inbox.write("a.csv", HEADER, ",1,1,2020-01-01", ",1,2,2020-01-01", "R,1,-1,2020-01-01");
    assertThat(sum(inbox.load())).isEqualTo(2);
    inbox.write("b.csv", HEADER, ",1,2,2020-01-01");
    assertThat(inbox.load()).isEmpty();
  }

  @Test
  void overlapOfManyCirclesDeliversNothing(@TempDir Path folder) {
    Inbox inbox = inbox(folder);
    String up = lines("X,%1$d,-1,2020-01-01\n,%1$d,2,2020-01-01");
    String down = lines("X,%1$d,-2,2020-01-01\n,%1$d,1,2020-01-01");
    inbox.write("a.csv", HEADER, up, down);
    assertThat(sum(inbox.load())).isZero();
    inbox.write("b.csv", HEADER, up, down, ",-1,5,2020-01-01");
    assertThat(inbox.load()).containsExactly("-1|5|2020-01-01");
  }

  private static String lines(String template) {
    return IntStream.range(0, 30_000)
        .mapToObj(template::formatted)
        .collect(Collectors.joining("\n"));
  }

  @Property(tries = 150, seed = "3")
  void sumFollowsTheLogHoweverFarBackEachExportStarts(@ForAll long seed, @ForAll boolean oldStamps)
      throws IOException {
    Random random = new Random(seed);
    List<String> log = log(random, oldStamps);
    Path folder = Files.createTempDirectory("inbox");
    try {
      Inbox inbox = inbox(folder);
      long loaded = 0;
      int end = 0;
      for (int file = 10; end < log.size(); file++) {
        int from = random.nextBoolean() ? end : random.nextInt(end + 1);
        int to = Math.min(log.size(), end + random.nextInt(1, 8));
        inbox.write(file + ".csv", HEADER, String.join("\n", log.subList(from, to)));
        List<String> images = inbox.load();
        loaded += sum(images);
        assertThat(images)
            .as("%s", log)
            .hasSizeLessThanOrEqualTo(amounts(log.subList(end, to)).length);
        assertThat(loaded)
            .as("%s", log)
            .isEqualTo(LongStream.of(amounts(log.subList(0, to))).sum());
        end = to;
      }
      assertThat(sum(inbox.stock().orElseThrow())).isEqualTo(loaded);
    } finally {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  /** Each entry is a change or a single image. No single image comes twice. */
  private static List<String> log(Random random, boolean oldStamps) {
    List<String> log = new ArrayList<>();
    long[] amounts = new long[3];
    LocalDate[] stamps = new LocalDate[3];
    LocalDate day = LocalDate.of(2020, 1, 1);
    for (int change = 0; change < 30; change++) {
      day = day.plusDays(random.nextInt(8) == 0 ? 2 : 0);
      int id = random.nextInt(3);
      long amount = random.nextLong(1, 4);
      String after = ",%d,%d,%s".formatted(id, amount, day);
      String before = "X,%d,%d,%s".formatted(id, -amounts[id], oldStamps ? stamps[id] : day);
      String reverse = "R,%d,%d,%s".formatted(id, -amounts[id], day);
      boolean reversed = stamps[id] != null && random.nextInt(6) == 0;
      boolean single = reversed || stamps[id] == null;
      String entry = reversed ? reverse : single ? after : before + "\n" + after;
      if (!single || log.stream().flatMap(String::lines).noneMatch(entry::equals)) {
        log.add(entry);
        amounts[id] = amount;
        stamps[id] = reversed ? null : day;
      }
    }
    return log;
  }

  private static long[] amounts(List<String> entries) {
    return entries.stream()
        .flatMap(String::lines)
        .mapToLong(line -> Long.parseLong(line.split(",", -1)[2]))
        .toArray();
  }

  private static long sum(List<String> images) {
    return images.stream().mapToLong(image -> Long.parseLong(image.split("\\|", -1)[1])).sum();
  }
}
