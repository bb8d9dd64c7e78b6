package io.tidemark.storage.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.model.pack.BatchWriter;
import io.tidemark.model.request.Content;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Numerics;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.RowBuilder;
import io.tidemark.model.selection.Selection;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Large requests take other ways into a store than small ones, and must end up the same. */
class FastPathsTest extends WarehouseCase {
  private static final int MANY = 3_000;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void largeDeltasEqualTheModel(int seed) {
    Random random = new Random(seed);
    w.columns.put("quantity", ColumnType.INTEGER);
    w.apply(
        "in: {push: true, key: id, figures: [amount, quantity], images: [after, delete]}",
        STORE_AND_MART);
    List<List<RowModel.Image>> sent = new ArrayList<>();
    List<String> log = new ArrayList<>();
    RowModel before = new RowModel(false, false, sent);
    for (int request = 1; request <= 4; request++) {
      List<RowModel.Image> images = new ArrayList<>();
      for (int key = 0; key < MANY; key += 1 + random.nextInt(3)) {
        Integer id = key == 0 ? null : key;
        images.add(
            random.nextInt(20) == 0
                ? new RowModel.Image(RecordMode.DELETE, id, null, null, null)
                : new RowModel.Image(
                    RecordMode.AFTER,
                    id,
                    "t" + random.nextInt(2),
                    random.nextInt(4) == 0 ? null : random.nextLong(-1, 2),
                    request / 3L));
      }
      Collections.shuffle(images, random);
      sent.add(images);
      loadUnique(images.stream().map(RowModel.Image::line).toArray(String[]::new));
      RowModel after = new RowModel(false, false, sent);
      for (String image : after.changesSince(before)) {
        log.add(request + "," + image);
      }
      before = after;
    }
    assertThat(w.rows("items")).isEqualTo(before.rows());
    assertThat(w.rows("totals")).isEqualTo(before.groups());
    assertThat(w.log("items").stream().sorted().toList()).isEqualTo(log.stream().sorted().toList());
  }

  @ParameterizedTest
  @CsvSource({
    "1, UNIQUE, integer, all",
    "2, UNIQUE, numeric, t0",
    "3, REPEATED, integer, all",
    "4, REPEATED, numeric, all",
    "5, REPEATED, text, t0",
    "6, UNIQUE, character(9), all",
    "7, REPEATED, character(9), all"
  })
  void largeReplacementsEqualThoseOfTheGeneralPath(
      int seed, Content.Keys keys, String keyType, String team) {
    Random random = new Random(seed);
    w.columns.put("id", ColumnType.parse(keyType));
    w.packageBytes = 10_000;
    // A store that quarantines takes no shortcut.
    w.apply(ITEMS, STORE + ", plain: {on_error: quarantine, from: {source: in}}");
    for (int request = 1; request <= 4; request++) {
      List<String> lines = new ArrayList<>();
      for (int key = 0; key < 1_000; key++) {
        int most = keys == Content.Keys.UNIQUE ? 1 : 3;
        for (int left = random.nextInt(9) == 0 ? 0 : random.nextInt(1, most + 1);
            left > 0;
            left--) {
          String id =
              key == 0
                  ? ""
                  : key + (keyType.equals("numeric") && random.nextInt(9) == 0 ? ".0" : "");
          String mode = List.of("D", "X").get(random.nextInt(2));
          lines.add(
              "%s,%s,t%d,%s"
                  .formatted(
                      random.nextInt(12) == 0 ? mode : "",
                      id,
                      key % 2,
                      random.nextInt(4) == 0 ? "" : "1"));
        }
      }
      Collections.shuffle(lines, random);
      Content all = w.content("in", lines.toArray(String[]::new));
      Selection replaces = team.equals("all") ? Selection.ALL : team(team);
      w.load("in", new Content(all.batch(), all.shape(), keys, Optional.of(replaces), false, 0));
      assertThat(w.rows("items")).hasSizeGreaterThan(500).isEqualTo(w.rows("plain"));
    }
    assertThat(w.log("items").stream().sorted().toList())
        .isEqualTo(w.log("plain").stream().sorted().toList());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 5, MANY - 5})
  void largeDeltaWhoseKeysMayRepeatLogsOneChangeForEachKey(int repeat) {
    w.packageBytes = 10_000;
    w.apply(ITEMS, STORE_AND_MART);
    w.push("in", lines(id -> "," + id + ",a,1"));
    w.push("in", lines(id -> id == 9 ? "D,9,," : id == repeat ? ",0,b,7" : "," + id + ",a,2"));

    int changed = repeat == 0 ? MANY - 2 : MANY - 3;
    assertThat(w.rows("totals"))
        .containsExactly("a," + (2 * changed + (repeat == 0 ? 0 : 1)), "b,7");
    assertThat(w.log("items").stream().filter(line -> line.startsWith("2,")))
        .hasSize(2 * changed + 3)
        .contains("2,X,0,a,-1", "2,,0,b,7", "2,R,9,a,-1");
  }

  @Test
  void imageThatAUsersConstraintRefusesMayBeCorrectedLaterInItsRequest() {
    w.packageBytes = 10_000;
    w.apply(ITEMS, STORE);
    w.push("in", ",0,a,1");
    w.db.execute("ALTER TABLE ods.items ADD CHECK (amount > 0)");
    w.push("in", lines(id -> id == 0 ? ",0,a,-1" : id == MANY - 1 ? ",0,a,5" : "," + id + ",a,1"));
    assertThat(w.rows("items")).hasSize(MANY - 1).startsWith("0,a,5");
  }

  @Test
  void valueThatTheColumnTidiesIntoTheOldOneIsNoChange() {
    w.columns.put("team", ColumnType.of("character", 3));
    w.columns.put("amount", ColumnType.of("numeric", 9, 2));
    w.apply(ITEMS, STORE);
    w.push("in", ",1,a,1.50", ",2,a,2.50", ",3,a,3.50");

    RowBuilder row = new RowBuilder();
    BatchWriter batch = new BatchWriter(w.packages.of(UUID.randomUUID(), OptionalLong.empty()), 40);
    for (String line : List.of("1,a,1.5", "2,b,2.5", "3,a,3.6")) {
      String[] cells = line.split(",", -1);
      Numerics.add(
          row.addInt(Integer.parseInt(cells[0])).addText(cells[1]), new BigDecimal(cells[2]));
      batch.add(RecordMode.AFTER, row.build());
    }
    w.load(
        "in", Content.changes(batch.finish(), w.catalog.source("in").shape(), Content.Keys.UNIQUE));

    assertThat(w.log("items").stream().filter(line -> line.startsWith("2,")))
        .containsExactly("2,X,2,a  ,-2.50", "2,,2,b  ,2.50", "2,X,3,a  ,-3.50", "2,,3,a  ,3.60");
  }

  @Test
  void lowestIntegerIsTakenBackInAWiderType() {
    w.columns.put("amount", ColumnType.INTEGER);
    w.apply(ITEMS, STORE_AND_MART);
    loadUnique(lines(id -> "," + id + ",a," + (id == 7 ? Integer.MIN_VALUE : 0)));
    loadUnique(lines(id -> "," + id + ",a,1"));

    assertThat(w.rows("totals")).containsExactly("a," + MANY);
  }

  @Test
  void updateThatATriggerSuppressesFailsTheRequest() {
    w.apply(ITEMS, STORE);
    loadUnique(lines(id -> "," + id + ",a,1"));
    w.db.execute(
        """
        CREATE FUNCTION nothing() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
        CREATE TRIGGER keep BEFORE UPDATE ON ods.items FOR EACH ROW WHEN (old.id = 9) EXECUTE FUNCTION nothing()""");

    assertThatThrownBy(() -> loadUnique(lines(id -> "," + id + ",a,2")))
        .hasMessageContaining("trigger");
    w.db.execute("DROP TRIGGER keep ON ods.items");
    w.settle();
    assertThat(w.db.rows("SELECT sum(amount) FROM ods.items")).containsExactly("" + 2 * MANY);
  }

  @ParameterizedTest
  @ValueSource(strings = {"smallint", "bigint", "numeric", "numeric(9,2)", "double precision"})
  void firstLoadOfASumStoreEqualsThatOfSmallRequests(String type) {
    w.columns.put("amount", ColumnType.parse(type));
    w.apply(
        ADDITIVE + ", " + Warehouse.source("bits", "additive"),
        "whole: {rule: sum, from: {source: in}}, parts: {rule: sum, from: {source: bits}}");
    String[] lines = lines(id -> "A," + id + ",a," + (id % 3 == 0 ? "" : id - 100));
    w.push("in", lines);
    w.push("bits", Arrays.copyOf(lines, MANY / 2));
    w.push("bits", Arrays.copyOfRange(lines, MANY / 2, MANY));

    assertThat(w.rows("whole")).hasSize(MANY).isEqualTo(w.rows("parts"));
    assertThat(images("whole")).isEqualTo(images("parts"));
  }

  @ParameterizedTest
  @ValueSource(ints = {5, MANY - 5})
  void firstLoadSumsAKeyThatRepeats(int place) {
    w.apply(ADDITIVE, "items: {rule: sum, from: {source: in}}");
    w.push("in", lines(id -> "A," + (id == place ? 0 : id) + ",a,1"));

    assertThat(w.rows("items")).hasSize(MANY - 1).startsWith("0,a,2");
    assertThat(w.log("items")).hasSize(MANY - 1).contains("1,N,0,a,2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "smallint | team | team: {not: t1}", "bigint | team | id: {from: 9}",
            "numeric | team | amount: {from: 0}",
        "numeric | team | team: {like: t%}", "numeric(9,2) | id | id: {from: 9}",
            "real | team | id: {from: 9}"
      })
  void martOfALargeRequestEqualsThatOfSmallOnes(String type, String key, String where) {
    w.columns.put("amount", ColumnType.parse(type));
    String images = "after, before, new, reverse, additive";
    w.apply(
        Warehouse.source("in", images) + ", " + Warehouse.source("bits", images),
        "whole: {kind: mart, key: %1$s, from: {source: in, where: {%2$s}}}, parts: {kind: mart, key: %1$s, from: {source: bits, where: {%2$s}}}"
            .formatted(key, where));
    Random random = new Random(type.hashCode());
    String[] lines = new String[24_000];
    Arrays.setAll(
        lines,
        id ->
            String.join(
                ",",
                List.of("", "X", "N", "R", "A").get(random.nextInt(5)),
                "" + id,
                List.of("", "t1", "t2", "t3").get(random.nextInt(4)),
                random.nextInt(9) == 0
                    ? ""
                    : random.nextInt(-9_000, 30_000) + (type.endsWith("int") ? "" : ".5")));
    w.push("in", lines);
    for (int from = 0; from < lines.length; from += 1_500) {
      w.enqueue("bits", w.content("bits", Arrays.copyOfRange(lines, from, from + 1_500)));
    }
    w.settle();

    assertThat(w.db.rows("TABLE ods.whole ORDER BY 1"))
        .isNotEmpty()
        .isEqualTo(w.db.rows("TABLE ods.parts ORDER BY 1"));
  }

  @ParameterizedTest
  @CsvSource({"1, true, false", "2, false, false", "3, true, true"})
  void largeSumsOfRepeatedKeysEqualTheModel(int seed, boolean sumsQuantity, boolean reverses) {
    Random random = new Random(seed);
    w.columns.put("quantity", ColumnType.INTEGER);
    w.apply(
        "in: {push: true, key: id, figures: [amount, quantity], images: [after, before, new, reverse]}",
        "items: {%s, from: {source: in}}"
            .formatted(sumsQuantity ? "rule: sum" : "rules: {amount: sum}"));
    List<RecordMode> modes =
        List.of(
            RecordMode.AFTER, RecordMode.BEFORE, reverses ? RecordMode.REVERSE : RecordMode.NEW);
    List<List<RowModel.Image>> sent = new ArrayList<>();
    List<String> log = new ArrayList<>();
    for (int request = 1; request <= 4; request++) {
      RowModel before = new RowModel(true, sumsQuantity, sent);
      List<RowModel.Image> images =
          random
              .ints(MANY, 0, 500 * request)
              .mapToObj(
                  key ->
                      new RowModel.Image(
                          modes.get(random.nextInt(3)),
                          key == 0 ? null : key,
                          "t" + random.nextInt(9),
                          random.nextInt(4) == 0 ? null : random.nextLong(-9, 9),
                          random.nextLong(9)))
              .toList();
      sent.add(images);
      w.enqueue(
          "in", w.content("in", images.stream().map(RowModel.Image::line).toArray(String[]::new)));
      w.settle();
      for (String image : new RowModel(true, sumsQuantity, sent).changesSince(before)) {
        log.add(request + "," + image);
      }
    }

    assertThat(w.rows("items")).isEqualTo(new RowModel(true, sumsQuantity, sent).rows());
    assertThat(w.log("items").stream().sorted().toList()).isEqualTo(log.stream().sorted().toList());
  }

  @ParameterizedTest
  @ValueSource(ints = {10, MANY})
  void replacementAddsToAKeyThatLiesOutsideIt(int count) {
    w.apply(
        "in: {push: true, figures: [amount], images: [new]}",
        "items: {rule: sum, key: id, from: {source: in}}");
    w.push("in", "N,0,a,100");
    Content all = w.content("in", Arrays.copyOf(lines(id -> "N," + id % 2 + ",b,1"), count));

    w.load(
        "in",
        new Content(
            all.batch(), all.shape(), Content.Keys.REPEATED, Optional.of(team("b")), false, 0));

    assertThat(w.rows("items")).containsExactly("0,b," + (100 + count / 2), "1,b," + count / 2);
  }

  @Test
  void martAddsAConstantForEachImage() {
    w.apply(
        Warehouse.source("in", "new") + ", " + Warehouse.source("other", "new"),
        "totals: {kind: mart, key: team, from: [{source: other}, {source: in, map: {amount: {value: 2}}}]}");
    w.push("in", lines(id -> "N," + id + ",a,1"));

    assertThat(w.rows("totals")).containsExactly("a," + 2 * MANY);
  }

  @Test
  void rowsAtTheSizeLimitAreOverwritten() {
    w.apply(ITEMS, STORE);
    for (String letter : List.of("a", "b")) {
      loadUnique(",1," + letter.repeat(15 << 20) + ",1", ",2," + letter + ",1");
    }

    assertThat(w.db.rows("SELECT left(team, 1), length(team) FROM ods.items ORDER BY id"))
        .containsExactly("b|" + (15 << 20), "b|1");
  }

  @Test
  void firstLoadRefusesToSumNan() {
    w.apply(ADDITIVE, "items: {rule: sum, from: {source: in}}");

    assertThatThrownBy(
            () -> w.push("in", lines(id -> "A," + id + ",a," + (id == 2_500 ? "NaN" : "1"))))
        .hasMessageContaining("cannot be summed");
    assertThat(w.rows("items")).isEmpty();
  }

  @Test
  void firstLoadOfAStagingStoreKeepsEachImageToo() {
    w.apply(ITEMS, "items: {kind: staging, from: {source: in}}");
    w.push("in", lines(id -> "," + id + ",a," + id));

    assertThat(w.rows("items")).hasSize(MANY).startsWith("0,a,0", "1,a,1");
    assertThat(
            w.db.rows(
                "SELECT count(*) FROM ods.items_inbound WHERE request = 1 AND _position = id + 1 AND recordmode = '' AND amount = id"))
        .containsExactly("" + MANY);
  }

  private void loadUnique(String... lines) {
    w.packageBytes = 10_000;
    Content content = w.content("in", lines);
    w.load("in", Content.changes(content.batch(), content.shape(), Content.Keys.UNIQUE));
  }

  private List<String> images(String store) {
    return w.log(store).stream().map(line -> line.substring(line.indexOf(','))).sorted().toList();
  }

  private static String[] lines(IntFunction<String> line) {
    return IntStream.range(0, MANY).mapToObj(line).toArray(String[]::new);
  }
}
