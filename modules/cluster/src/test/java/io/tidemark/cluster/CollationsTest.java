package io.tidemark.cluster;

import static io.tidemark.cluster.Rig.ITEMS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.model.request.UpdateMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Conditions on text, which the source, the node and the store must read alike. */
class CollationsTest {
  private static final String SOURCE = "@: {connection: db, table: @, figures: [amount], %s}";
  private static final String STORES =
      "@: {from: {source: @}}, @_sum: {kind: mart, key: [team], from: {source: @}}";
  private static final String ENGLISH = "text COLLATE \"en-x-icu\"";

  private final Rig rig = Rig.shared();
  private final Rig.Flow flow = rig.flow();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "char(4)|a",
        "char(4)|{not: a}",
        "char(4)|{from: A, to: a}",
        ENGLISH + "|{from: B, to: a}"
      })
  void rowCountsOnceAsItCrossesTheEdgeOfAWindow(String type, String window) {
    table(type, "(1, 'a', 10), (2, 'b', 20), (3, 'C', 40)");
    flow.apply(SOURCE.formatted("delta: {replace: {team: " + window + "}}"), STORES);
    flow.load();
    rig.own.execute(flow.named("ALTER TABLE ods.@ ALTER team TYPE " + type));
    flow.sql("UPDATE @ SET team = 'b' WHERE id = 1");
    flow.load();
    assertThat(flow.target("SELECT id, trim(team) FROM ods.@ ORDER BY 1"))
        .containsExactly("1|b", "2|b", "3|C");
    assertThat(flow.target("SELECT trim(team), amount::int FROM ods.@_sum ORDER BY 2"))
        .containsExactly("b|30", "C|40");
  }

  @Test
  void windowThatHasMoreRowsAtTheSourceThanInTheStoresIsRefused() {
    table(ENGLISH, "(1, 'B', 10)");
    flow.apply(SOURCE.formatted("delta: {replace: {team: {from: a, to: d}}}"), STORES);
    assertThat(flow.tryLoad(UpdateMode.AUTO).problem().orElseThrow().cause())
        .contains("takes \"B\" to meet");
  }

  @Test
  void selectFollowsTheOrderOfAnEnum() {
    flow.sql("CREATE TYPE @_step AS ENUM ('z', 'a', 'M', 'b')");
    table("@_step", "(1, 'z', 1), (2, 'a', 1), (3, 'M', 1), (4, 'b', 1)");
    flow.apply(SOURCE.formatted("select: {team: [{from: z, to: M}, later]}"), STORES);
    assertThat(flow.load()).isEqualTo(3);
  }

  @Test
  void selectIgnoresTheCaseOfCitext() {
    flow.sql("CREATE EXTENSION citext");
    table("citext", "(1, 'a', 1), (2, 'A', 1), (3, 'b', 1)");
    flow.apply(SOURCE.formatted("select: {team: a}"), STORES);
    assertThat(flow.load()).isEqualTo(2);
  }

  private void table(String type, String rows) {
    flow.sql(ITEMS.replace("team text", "team " + type) + "INSERT INTO @ VALUES " + rows);
  }
}
