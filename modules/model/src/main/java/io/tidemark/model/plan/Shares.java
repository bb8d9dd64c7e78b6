package io.tidemark.model.plan;

import static java.util.Objects.requireNonNull;

import io.tidemark.model.catalog.Feed;
import io.tidemark.model.definition.FieldValue;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Shape;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Works out which of a store's rows belong to which of its several feeds. */
final class Shares {
  private Shares() {}

  /** The feeds, each with a share only if no other can write a key in it. */
  static List<Feed> divide(List<Feed> feeds, Shape store) {
    List<Selection> reaches = feeds.stream().map(feed -> reach(feed, store)).toList();
    Map<String, ColumnType> types =
        store.columns().stream().collect(Collectors.toMap(Column::name, Column::type));
    List<Feed> divided = new ArrayList<>();
    for (Feed feed : feeds) {
      int own = divided.size();
      Selection reach = reaches.get(own);
      boolean apart =
          IntStream.range(0, feeds.size())
              .allMatch(other -> other == own || apart(reach, reaches.get(other), types));
      divided.add(
          new Feed(
              feed.name(),
              feed.generation(),
              feed.where(),
              feed.values(),
              apart ? Optional.of(reach) : Optional.empty(),
              feed.startsNow()));
    }
    return List.copyOf(divided);
  }

  /** What holds for the key of every row that the feed can write. */
  private static Selection reach(Feed feed, Shape store) {
    Map<String, Condition> conditions = new LinkedHashMap<>();
    for (String field : store.key()) {
      FieldValue value = feed.values().get(field);
      if (value instanceof FieldValue.Field from) {
        Condition condition = feed.where().conditions().get(from.name());
        if (condition != null) {
          conditions.put(field, condition);
        }
      } else if (value instanceof FieldValue.Constant constant && constant.value().isPresent()) {
        conditions.put(field, new Condition.Equal(constant.value().get()));
      } else {
        conditions.put(field, new Condition.Null());
      }
    }
    return new Selection(conditions).resolve(store);
  }

  private static boolean apart(Selection one, Selection other, Map<String, ColumnType> types) {
    return one.conditions().entrySet().stream()
        .anyMatch(
            entry -> {
              Condition theirs = other.conditions().get(entry.getKey());
              return theirs != null
                  && Disjointness.proves(
                      entry.getValue(), theirs, requireNonNull(types.get(entry.getKey())));
            });
  }
}
