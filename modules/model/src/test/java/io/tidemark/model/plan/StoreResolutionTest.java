package io.tidemark.model.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.model.catalog.Feed;
import io.tidemark.model.definition.FieldValue;
import io.tidemark.model.selection.Selection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoreResolutionTest {
  private final Site site = new Site();

  @Test
  void martKeepsOnlyItsKeyAndFiguresWithRoomForSums() {
    site.apply(
        "s: {TABLE}", "m: {kind: mart, key: TEAM, from: {store: s}}, s: {from: {source: s}}");
    assertThat(site.columns("s"))
        .containsExactly(
            "id integer", "team character varying(4)", "month integer", "amount numeric(15,2)");
    assertThat(site.catalog.store("s").shape().key()).containsExactly("id");
    assertThat(site.columns("m"))
        .containsExactly("team character varying(4)", "amount numeric(38,2)");
    assertThat(site.catalog.store("m").summed()).containsExactly("amount");
    assertThat(site.catalog.store("m").feeds().get(0).share()).hasValue(Selection.ALL);
  }

  @Test
  void feedsAreMappedMatchedAndWidened() {
    site.apply(
        "a: {TABLE}, b: {push: true, key: ID, figures: net, fields: {ID: integer, net: 'decimal(9,4)', note: text}}",
        """
        s: {key: [id, team], from: [
          {source: a, where: {TEAM: [a, b], id: {from: 007}}},
          {source: b, map: {amount: NET, team: {value: planned}, month: {value: 01}}}]}""");
    assertThat(site.columns("s"))
        .containsExactly(
            "id bigint",
            "team character varying(7)",
            "month integer",
            "amount numeric(17,4)",
            "note text?");
    List<Feed> feeds = site.catalog.store("s").feeds();
    assertThat(feeds.get(1).values())
        .containsEntry("id", new FieldValue.Field("ID"))
        .containsEntry("amount", new FieldValue.Field("net"))
        .containsEntry("month", new FieldValue.Constant(Optional.of("1")));
    assertThat(feeds)
        .extracting(feed -> feed.share().orElseThrow().toString())
        .containsExactly("id >= '7' AND (team = 'a' OR team = 'b')", "team = 'planned'");
  }

  @Test
  void onlyAFeedThatIsApartFromAllOthersHasAShare() {
    site.apply(
        "a: {TABLE}, b: {PUSH, images: new}, c: {PUSH, images: new}",
        """
        m: {kind: mart, key: team, from: [{source: a, where: {team: plan}},
          {source: b, where: {team: {not: plan}}}, {source: c, where: {team: x}}]}""");
    assertThat(site.catalog.store("m").feeds())
        .extracting(feed -> feed.share().isPresent())
        .containsExactly(true, false, false);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          after                 | ok     | twice  | twice
          before, after         | ok     | ok     | ok
          additive              | differences | ok | ok
          new                   | ok     | ok     | ok
          new, reverse          | ok     | ok     | ok
          new, delete           | ok     | delete images | delete images
          before, after, delete | ok     | delete images | delete images
          """)
  void recordModesAreTakenOrRefusedByRule(
      String images, String overwrite, String sum, String mart) {
    Map.of(
            "rule: overwrite", overwrite,
            "kind: staging", overwrite,
            "kind: staging, activate: false", "ok",
            "rule: sum", sum,
            "kind: staging, rules: {AMOUNT: sum}", sum,
            "kind: mart", mart)
        .forEach(
            (keys, outcome) -> {
              String source = "s: {PUSH, images: [" + images + "]}";
              String store = "s: {" + keys + ", from: {source: s}}";
              if (outcome.equals("ok")) {
                assertThat(new Site().apply(source, store).catalog().stores()).containsKey("s");
              } else {
                assertThat(new Site().refusal(source, store))
                    .startsWith("/t.yaml:3:")
                    .contains(outcome);
              }
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a: {PUSH, serialization: none} | s: {from: {source: a}} | serialization: none
          a: {TABLE}, b: {TABLE} | s: {from: [{source: a}, {source: b}]} | Keep the feeds apart
          a: {TABLE}, b: {TABLE} | s: {from: [{source: a, where: {team: x}}, {source: b, where: {team: y}}]} | on a key field
          a: {TABLE, delta: {field: month}, deletes: compare}, b: {PUSH} | s: {from: [{source: a}, {source: b}]} | compares
          a: {TABLE, delta: {replace: {month: 1}}} | s: {kind: mart, key: team, from: {source: a}} | lacks "month" in its key
          a: {TABLE, delta: {replace: {month: 1}}} | s: {from: {source: a, map: {month: {value: 2}}}} | lacks "month"
          a: {TABLE, deletes: {flag: month}} | s: {kind: mart, from: {source: a}} | delete images
          a: {PUSH, images: [after, delete]} | s: {key: team, from: {source: a}} | carry only
          a: {TABLE, select: {team: x}, delta: {field: month}} | s: {key: team, from: {source: a}} | carry only
          a: {PUSH} | s: {from: {store: t}}, t: {from: [{source: a}, {store: s}]} | s from t from s
          a: {PUSH} | s: {from: {store: s}} | cycle
          a: {TABLE} | m: {kind: mart, from: {source: a}}, s: {from: {store: m}} | no change log
          items: {PUSH} | s: {from: {source: itms}} | Did you mean "items"?
          a: {PUSH} | s: {key: teem, from: {source: a}} | Did you mean "team"?
          a: {PUSH} | s: {key: amount, from: {source: a}} | cannot be in the key
          a: {PUSH} | s: {rules: {team: sum}, from: {source: a}} | no figure "team"
          a: {PUSH} | s: {from: {source: a, where: {id: x}}} | not a value of type bigint
          a: {PUSH} | s: {from: {source: a, map: {kind: plan}}} | {value: ...}
          a: {PUSH} | s: {from: {source: a, map: {xmin: team}}} | Rename it
          a: {PUSH} | s: {kind: staging, from: {source: a, map: {request: team}}} | Rename it
          a: {TABLE} | s: {kind: mart, from: {source: a, map: {_rows: team}}} | Rename it
          a: {connection: erp, table: t} | s: {from: {source: a}} | needs a key
          a: {PUSH}, b: {PUSH} | s: {from: [{source: a}, {source: b, map: {team: id, id: team}}]} | differ
          a: {PUSH}, b: {PUSH} | s: {key: id, from: [{source: a}, {source: b, map: {team: id, id: team}}]} | no type holds both
          a: {PUSH, images: new}, b: {PUSH, images: [new, reverse]} | s: {kind: mart, from: [{source: a}, {source: b, map: {amount: {value: 1}}}]} | sign
          a: {PUSH} | s: {kind: staging, from: {source: a}}, s_inbound: {from: {source: a}} | share the table
          a: {PUSH} | s: {table: theirs, from: {source: a}} | /t.yaml:3: Tidemark did not create
          a: {PUSH} | s: {connection: epr, from: {source: a}} | Did you mean "erp"?
          """)
  void flowThatCannotWorkIsRefusedWithItsRemedy(String sources, String stores, String said) {
    assertThat(site.refusal(sources, stores)).startsWith("/t.yaml:3: ").contains(said);
  }

  @Test
  void replacedAndInsertOnlyFeedsMayBeSummedDirectly() {
    site.apply(
        """
        a: {TABLE, delta: {replace: {month: {from: -1, unit: month}}}},
         b: {TABLE, images: new, select: {team: x}, delta: {field: month}}""",
        """
        m: {kind: mart, key: [month, vtype], from: [{source: a, map: {vtype: {value: plan}}},
          {source: b, map: {vtype: {value: actual}}}]}""");
    assertThat(site.columns("m"))
        .containsExactly("month integer", "amount numeric(38,2)", "vtype text");
  }

  @Test
  void whatTheLiveSourceRefusesGetsTheLineOfItsKey() {
    String said =
        site.refusal("a: {connection: erp, table: t,\n figures: amont}", "s: {from: {source: a}}");
    assertThat(said)
        .isEqualTo(
            "/t.yaml:3: source \"a\": there is no field \"amont\".\nDid you mean \"amount\"?");
  }
}
