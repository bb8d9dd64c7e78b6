package io.tidemark.storage.store;

import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a warehouse of its own. */
abstract class WarehouseCase {
  static final String ITEMS = Warehouse.source("in", "after, delete");
  static final String ADDITIVE = Warehouse.source("in", "additive");
  static final String STORE = "items: {from: {source: in}}";
  static final String STORE_AND_MART =
      STORE + ", totals: {kind: mart, key: team, from: {store: items}}";
  static final StoreTable.Retention ALL_KEPT = (feed, number) -> true;

  final Warehouse w = new Warehouse();

  @AfterEach
  void close() {
    w.close();
  }

  static Selection team(String team) {
    return new Selection(Map.of("team", new Condition.Equal(team)));
  }
}
