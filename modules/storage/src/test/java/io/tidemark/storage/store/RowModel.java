package io.tidemark.storage.store;

import static java.util.stream.Collectors.joining;

import io.tidemark.model.row.RecordMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The table of record modes, applied row by row to rows of id, team, amount and quantity. */
final class RowModel {
  /** Any field may be null. */
  record Image(RecordMode mode, Integer id, String team, Long amount, Long quantity) {
    String line() {
      return csv(mode.letter(), id, team, amount, quantity);
    }
  }

  private final boolean sumsAmount;
  private final boolean sumsQuantity;
  private final Map<Integer, Image> rows = new TreeMap<>(Comparator.nullsLast(Integer::compare));

  RowModel(boolean sumsAmount, boolean sumsQuantity, List<List<Image>> requests) {
    this.sumsAmount = sumsAmount;
    this.sumsQuantity = sumsQuantity;
    requests.forEach(request -> request.forEach(this::apply));
  }

  List<String> rows() {
    return rows.values().stream().map(r -> csv(r.id, r.team, r.amount, r.quantity)).toList();
  }

  /** The rows as a mart on this store's change log has them. */
  List<String> groups() {
    return mart(List.copyOf(rows.values()));
  }

  /** The change log's images for the way from {@code before} to here, in no order. */
  List<String> changesSince(RowModel before) {
    List<String> log = new ArrayList<>();
    before.rows.forEach(
        (id, old) -> {
          if (!old.equals(rows.get(id))) {
            log.add(
                csv(
                    rows.containsKey(id) ? "X" : "R",
                    id,
                    old.team,
                    negated(old.amount),
                    negated(old.quantity)));
          }
        });
    rows.forEach(
        (id, row) -> {
          if (!row.equals(before.rows.get(id))) {
            log.add(
                csv(
                    before.rows.containsKey(id) ? "" : "N",
                    id,
                    row.team,
                    row.amount,
                    row.quantity));
          }
        });
    return log;
  }

  /** A mart by team. */
  static List<String> mart(List<Image> images) {
    Map<String, long[]> groups = new TreeMap<>(Comparator.nullsLast(String::compareTo));
    for (Image image : images) {
      long[] sums = groups.computeIfAbsent(image.team, team -> new long[3]);
      sums[0] += sum(null, image.amount);
      sums[1] += sum(null, image.quantity);
      sums[2] += image.mode.reversesSigns() ? -1 : image.mode == RecordMode.ADDITIVE ? 0 : 1;
    }
    groups.values().removeIf(sums -> Arrays.equals(sums, new long[3]));
    return groups.entrySet().stream()
        .map(g -> csv(g.getKey(), g.getValue()[0], g.getValue()[1]))
        .toList();
  }

  private void apply(Image image) {
    boolean before = image.mode == RecordMode.BEFORE;
    if (image.mode == RecordMode.DELETE || image.mode == RecordMode.REVERSE) {
      rows.remove(image.id);
    } else if (!before || sumsAmount || sumsQuantity) {
      Image old = rows.get(image.id);
      Image fields = before && old != null ? old : image;
      rows.put(
          image.id,
          new Image(
              RecordMode.NEW,
              image.id,
              fields.team,
              sumsAmount ? sum(old == null ? null : old.amount, image.amount) : fields.amount,
              sumsQuantity
                  ? sum(old == null ? null : old.quantity, image.quantity)
                  : fields.quantity));
    }
  }

  private static Long sum(Long one, Long other) {
    return Objects.requireNonNullElse(one, 0L) + Objects.requireNonNullElse(other, 0L);
  }

  private static Long negated(Long figure) {
    return figure == null ? null : -figure;
  }

  private static String csv(Object... values) {
    return Stream.of(values).map(value -> Objects.toString(value, "")).collect(joining(","));
  }
}
