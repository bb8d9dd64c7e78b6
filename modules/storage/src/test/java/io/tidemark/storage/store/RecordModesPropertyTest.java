package io.tidemark.storage.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.request.Content;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.RecordMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

class RecordModesPropertyTest {
  /** A store, and the widest sets of images that it may be sent. */
  record Pairing(String store, String images) {}

  private Warehouse warehouse;
  private Random random;
  private Pairing pairing;
  private int trial;

  @BeforeProperty
  void open() {
    warehouse = new Warehouse();
    warehouse.columns.put("quantity", ColumnType.INTEGER);
  }

  @AfterProperty
  void close() {
    warehouse.close();
  }

  @Provide
  Arbitrary<Pairing> pairings() {
    List<Pairing> all = new ArrayList<>();
    for (String kind : List.of("standard", "staging")) {
      all.add(new Pairing("kind: " + kind, "after, before, new, reverse, delete"));
      all.add(
          new Pairing("kind: " + kind + ", rule: sum", "after, before, new, reverse, additive"));
      all.add(
          new Pairing("kind: " + kind + ", rules: {amount: sum}", "after, before, new, reverse"));
    }
    all.add(new Pairing("kind: mart, key: team", "after, before, new, reverse, additive"));
    return Arbitraries.of(all);
  }

  @Provide
  Arbitrary<Integer> seeds() {
    return Arbitraries.integers().between(1, 4);
  }

  @Property(generation = GenerationMode.EXHAUSTIVE, shrinking = ShrinkingMode.OFF)
  void storesEqualTheModelThroughRepeatsAndRollbacks(
      @ForAll("pairings") Pairing chosen, @ForAll("seeds") int seed) {
    pairing = chosen;
    random = new Random(31L * seed + chosen.store().hashCode());
    String name = "s" + ++trial;
    boolean standard = chosen.store().contains("standard");
    warehouse.catalog = Catalog.EMPTY;
    warehouse.nullable = seed % 2 == 0;
    warehouse.apply(
        "in: {push: true, key: id, figures: [amount, quantity], images: [%s]}"
            .formatted(chosen.images()),
        "%s: {%s, from: {source: in}}".formatted(name, chosen.store())
            + (standard
                ? ", %1$s_sum: {kind: mart, key: team, from: {store: %1$s}}".formatted(name)
                : ""));
    StoreTable table = warehouse.table(name);
    // For each of the store's requests, the source's requests that are then in effect.
    List<List<List<RowModel.Image>>> history = new ArrayList<>(List.of(List.of()));
    List<List<RowModel.Image>> sent = new ArrayList<>();
    for (int round = 0; round < 5; round++) {
      for (int requests = random.nextBoolean() ? 1 : 4; requests > 0; requests--) {
        sent.add(enqueueRandomRequest());
      }
      for (int next = history.get(history.size() - 1).size() + 1; next <= sent.size(); next++) {
        history.add(List.copyOf(sent.subList(0, next)));
      }
      warehouse.settle();
      assertThat(warehouse.rows(name)).isEqualTo(expected(sent));
      if (!chosen.store().contains("staging") && random.nextBoolean()) {
        int to = random.nextInt(history.size() - 1);
        table.rollback(to, (feed, number) -> true);
        history.add(history.get(to));
        warehouse.settle();
        assertThat(warehouse.rows(name)).isEqualTo(expected(history.get(to)));
        table.resume(List.of());
      }
      if (standard) {
        assertThat(warehouse.rows(name + "_sum"))
            .isEqualTo(model(history.get(history.size() - 1)).groups());
      }
    }
    assertThat(table.state().head()).isEqualTo(history.size() - 1);
    if (standard) {
      List<String> log = new ArrayList<>();
      for (int number = 1; number < history.size(); number++) {
        for (String image :
            model(history.get(number)).changesSince(model(history.get(number - 1)))) {
          log.add(number + "," + image);
        }
      }
      assertThat(warehouse.log(name)).containsExactlyInAnyOrderElementsOf(log);
    }
  }

  private List<RowModel.Image> enqueueRandomRequest() {
    List<RecordMode> modes =
        Stream.of(RecordMode.values())
            .filter(mode -> pairing.images().contains(mode.toString()))
            .toList();
    List<RowModel.Image> images = new ArrayList<>();
    for (int count = 1 + random.nextInt(random.nextBoolean() ? 3 : 12); count > 0; count--) {
      RecordMode mode = modes.get(random.nextInt(modes.size()));
      Integer id = orNull(random.nextInt(4));
      images.add(
          mode == RecordMode.DELETE
              ? new RowModel.Image(mode, id, null, null, null)
              : new RowModel.Image(
                  mode,
                  id,
                  orNull("t" + random.nextInt(2)),
                  orNull(random.nextLong(-2, 3)),
                  orNull(random.nextLong(-1, 2))));
    }
    warehouse.packageBytes = 1 + random.nextInt(300);
    Content content =
        warehouse.content("in", images.stream().map(RowModel.Image::line).toArray(String[]::new));
    boolean unique = images.stream().map(RowModel.Image::id).distinct().count() == images.size();
    warehouse.enqueue(
        "in",
        unique && random.nextBoolean()
            ? Content.changes(content.batch(), content.shape(), Content.Keys.UNIQUE)
            : content);
    return images;
  }

  private <T> T orNull(T value) {
    return warehouse.nullable && random.nextInt(5) == 0 ? null : value;
  }

  private List<String> expected(List<List<RowModel.Image>> requests) {
    return pairing.store().contains("mart")
        ? RowModel.mart(requests.stream().flatMap(List::stream).toList())
        : model(requests).rows();
  }

  private RowModel model(List<List<RowModel.Image>> requests) {
    return new RowModel(
        pairing.store().contains("sum"), pairing.store().contains("rule: sum"), requests);
  }
}
