package io.tidemark.model.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.report.PlanReport;
import io.tidemark.model.row.ColumnType;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerTest {
  private static final String SOURCE = "a: {TABLE, delta: {field: month}}";
  private static final String STORE = "s: {from: {source: a}}";
  private static final String MART = ", m: {kind: mart, from: {store: s}}";

  private final Site site = new Site();

  private Catalog applyAndLoad(String sources, String stores) {
    site.apply(sources, stores);
    site.loadAll();
    return site.catalog;
  }

  private List<String> renewedSince(Catalog before) {
    return Stream.concat(
            before.sources().keySet().stream().map(FeedName::source),
            before.stores().keySet().stream().map(FeedName::store))
        .filter(name -> !before.generation(name).equals(site.catalog.generation(name)))
        .map(FeedName::name)
        .toList();
  }

  @Test
  void applyingTwiceChangesNothing() {
    Catalog first = applyAndLoad(SOURCE, STORE + MART);
    Plan again = site.apply(SOURCE, STORE + MART);
    assertThat(first.version()).isEqualTo(1);
    assertThat(again.catalog()).isEqualTo(first);
    assertThat(again.changes()).hasSize(4).allMatch(c -> c.action() == PlanReport.Action.KEEP);
    assertThat(again.changes().get(1).notes()).containsExactly("sees inserts");
  }

  @Test
  void fileMayBuildOnWhatIsAppliedAndRemovesNothing() {
    applyAndLoad(SOURCE, STORE);
    site.described.clear();
    assertThat(site.apply("", MART.substring(1)).catalog().stores()).containsOnlyKeys("s", "m");
    assertThat(site.described).isEmpty();
    site.url += "2";
    assertThat(site.apply("", "").catalog().version()).isEqualTo(3);
    assertThat(site.described).containsExactly("a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TABLE, delta: {field: id}                         | from: {source: a} | a | a s m
          TABLE                                             | from: {source: a} | a | a s m
          TABLE, delta: {field: month, zone: UTC}           | from: {source: a} | a | a s m
          TABLE, delta: {field: month}, select: {team: x}   | from: {source: a} | a | a s m
          TABLE, delta: {field: month}, images: new         | from: {source: a} | a | a s m
          TABLE, delta: {field: month}, fields: [id, amount] | from: {source: a} | a | a s m
          connection: erp, table: u, key: id, figures: amount, delta: {field: month}   | from: {source: a} | a | a s m
          connection: erp, table: t, key: team, figures: amount, delta: {field: month} | from: {source: a} | a | a s m
          connection: erp, table: t, key: id, delta: {field: month}                    | from: {source: a} | a | a s m
          TABLE, delta: {field: month} | key: [id, team], from: {source: a}    | s | s m
          TABLE, delta: {field: month} | from: {source: a, where: {team: x}}   | s | s m
          TABLE, delta: {field: month} | from: {source: a, map: {crew: team}}  | s | s m
          """)
  void changeThatMakesStoredDataWrongNeedsARebuild(
      String source, String store, String culprit, String renewed) {
    Catalog before = applyAndLoad(SOURCE, STORE + MART);
    String sources = "a: {" + source + "}";
    String stores = "s: {" + store + "}";
    assertThat(site.refusal(sources, stores))
        .endsWith("tidemark apply /t.yaml --rebuild " + culprit);
    site.apply(sources, stores, culprit);
    assertThat(renewedSince(before)).containsExactly(renewed.split(" "));

    site.catalog = before;
    site.loaded.clear();
    site.apply(sources, stores);
    assertThat(renewedSince(before)).containsExactly(renewed.split(" "));
  }

  @Test
  void anotherRuleOrARemovedFeedNeedsARebuild() {
    String sources = "a: {PUSH, images: new}, b: {PUSH, images: new}";
    applyAndLoad(sources, "s: {from: [{source: a}, {source: b}]}");
    assertThat(site.refusal(sources, "s: {rule: sum, from: [{source: a}, {source: b}]}"))
        .contains("its rule", "--rebuild s");
    assertThat(site.refusal(sources, STORE)).contains("loses its feed source \"b\"", "--rebuild s");
  }

  @Test
  void harmlessChangesKeepEveryGeneration() {
    Catalog before =
        applyAndLoad("a: {TABLE, fields: [id, amount], delta: {field: month}}", STORE + MART);
    site.apply(
        """
        a: {TABLE, schedule: 1m, retention: 1d, delta: {field: MONTH, safety: 1h, hold_back: 1m},
          deletes: {table: gone, field: at}}, b: {PUSH}""",
        "s: {on_error: quarantine, verify: '@daily', from: [{source: b}, {source: a}]}");
    assertThat(site.catalog.version()).isEqualTo(2);
    assertThat(renewedSince(before)).isEmpty();
    assertThat(site.columns("s"))
        .containsExactly("id bigint", "amount numeric", "team text?", "month integer?");
    assertThat(site.columns("m")).containsExactly("id bigint", "amount numeric");
  }

  @Test
  void nameOfBothASourceAndAStoreRebuildsTheSourceOnlyIfItMust() {
    String stores = "a: {from: {source: a}}, other: {from: {source: a}}";
    Catalog before = applyAndLoad(SOURCE, stores);
    site.apply(SOURCE, stores, "a");
    assertThat(renewedSince(before)).containsExactly("a");
    site.apply("a: {TABLE}", stores, "a");
    assertThat(renewedSince(before)).containsExactly("a", "a", "other");
    before = site.catalog;
    site.apply("", "", "source:a");
    assertThat(renewedSince(before)).containsExactly("a", "a", "other");
    assertThat(site.refusal("", "", "othr")).contains("Did you mean \"other\"?");
  }

  @Test
  void storeWithRowsIsNotEmptiedUnaskedWhenAnUnusedFeedChanges() {
    applyAndLoad(SOURCE, STORE);
    String stores = "s: {from: [{source: a}, {source: b}]}";
    site.apply("b: {PUSH}", stores);
    assertThat(site.refusal("b: {PUSH, select: {team: x}}", stores)).contains("--rebuild s");
  }

  @Test
  void storeThatComesAfterPushesMustSayThatItStartsNow() {
    applyAndLoad("a: {PUSH}", STORE);
    assertThat(site.refusal("", "late: {from: {source: a}}")).contains("start: now");
    assertThat(site.refusal("", "", "s")).contains("start: now");
    site.apply("", "late: {from: {source: a, start: now}}, behind: {from: {store: s}}");
    assertThat(site.catalog.store("late").feeds().get(0).startsNow()).isTrue();
  }

  @Test
  void storeMovesToAnotherTableOnlyByDrop() {
    applyAndLoad(SOURCE, STORE);
    assertThat(site.refusal("", "s: {table: t, from: {source: a}}", "s")).contains("drop store s");
    assertThatThrownBy(() -> Planner.drop(site.catalog, FeedName.source("a")))
        .hasMessageContaining("feeds store \"s\"");
    Catalog dropped = Planner.drop(site.catalog, FeedName.store("s")).catalog();
    assertThat(dropped.stores()).isEmpty();
    assertThat(Planner.drop(dropped, FeedName.source("a")).catalog().sources()).isEmpty();
  }

  @Test
  void storesFollowASourceThatGainsAndWidensColumnsAndAMartKeepsItsKey() {
    Catalog before = applyAndLoad(SOURCE, STORE + MART);
    site.table.put("id", ColumnType.BIGINT);
    site.table.put("region", ColumnType.TEXT);
    site.drift("a");
    assertThat(site.columns("s")).startsWith("id bigint").endsWith("region text?");
    assertThat(site.catalog.store("m").shape().key()).containsExactly("id", "team", "month");
    assertThat(site.columns("m")).startsWith("id bigint").hasSize(4);
    assertThat(renewedSince(before)).isEmpty();
    Catalog drifted = site.catalog;
    assertThat(site.apply(SOURCE, STORE + MART).catalog()).isEqualTo(drifted);

    site.table.remove("team");
    assertThatThrownBy(() -> site.drift("a")).hasMessageContainingAll("\"team\"", "--rebuild a");
  }

  @Test
  void databaseThatIsAwayIsTriedOnce() {
    site.url = "jdbc:postgresql://localhost/away";
    assertThat(site.refusal("a: {TABLE}, b: {TABLE}", STORE))
        .isEqualTo("/t.yaml:1: the database is away.\nStart it.");
    assertThat(site.described).containsExactly("a");
  }

  @Test
  @Timeout(60)
  void thousandSourcesPlanWithTheirStoresAndOneMart() {
    Function<String, String> each =
        text ->
            IntStream.range(0, 1000)
                .mapToObj(n -> text.replace("#", String.valueOf(n)))
                .collect(joining(",\n "));
    site.apply(
        each.apply("a#: {TABLE}"),
        each.apply("s#: {from: {source: a#}}")
            + ", m: {kind: mart, key: site, from: ["
            + each.apply("{source: a#, map: {site: {value: #}}}")
            + "]}");
    assertThat(site.catalog.stores()).hasSize(1001);
    assertThat(site.described).hasSize(1000);
  }
}
