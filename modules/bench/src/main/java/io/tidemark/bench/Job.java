package io.tidemark.bench;

import static io.tidemark.bench.Target.atMost;
import static io.tidemark.bench.Target.faster;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What can be chosen on the command line. */
enum Job {
  INIT,
  DELTA,
  COLD,
  MART,
  SMALL,
  IDLE,
  LARGE,
  CSV,
  MARIADB,
  PUSHES,
  VERIFY,
  STATUS,
  WIDE;

  static final int MOST_MEGABYTES = 500;

  List<Target> targets() {
    return switch (this) {
      case INIT -> List.of(faster(Trial.INIT, 3, Trial.INIT_SEATUNNEL, Trial.INIT_PGLOADER));
      case DELTA -> List.of(faster(Trial.DELTA, 3, Trial.DELTA_SEATUNNEL));
      case COLD -> List.of(faster(Trial.INIT_COLD, 1.5, Trial.INIT_SEATUNNEL, Trial.INIT_PGLOADER));
      case MART -> List.of(atMost(Trial.DELTA_MART, 1.2, Trial.DELTA));
      case SMALL ->
          List.of(
              atMost(Trial.SMALL, 0.05, Trial.DELTA),
              atMost(Trial.SMALL_LARGE, 1.5, Trial.SMALL),
              atMost(Trial.SMALL_AFTER_BULK, 0.05, Trial.DELTA));
      case IDLE ->
          List.of(
              atMost(Trial.IDLE, 0.03, Trial.DELTA),
              atMost(Trial.IDLE_AFTER_BULK, 0.03, Trial.DELTA));
      case LARGE -> List.of(atMost(Trial.INIT_LARGE, 11, Trial.INIT));
      case CSV ->
          List.of(
              atMost(Trial.CSV_FILE, 1.5, Trial.CSV_FLOOR),
              atMost(Trial.CSV_PUSH, 1.5, Trial.CSV_FLOOR));
      case MARIADB ->
          List.of(faster(Trial.MARIADB, 2, Trial.MARIADB_SEATUNNEL, Trial.MARIADB_PGLOADER));
      case PUSHES -> List.of(atMost(Trial.PUSHES, 3, Trial.PGBENCH));
      case VERIFY -> List.of(atMost(Trial.VERIFY, 1, Trial.INIT_FLOOR));
      case STATUS -> List.of(atMost(Trial.STATUS, 4, Trial.HELLO));
      case WIDE -> List.of();
    };
  }

  /** Those of its targets, and those that are shown beside them. */
  List<Trial> trials() {
    List<Trial> trials = new ArrayList<>();
    for (Target target : targets()) {
      trials.add(target.trial());
      trials.addAll(target.baselines());
    }
    switch (this) {
      case INIT -> trials.add(Trial.INIT_FLOOR);
      case DELTA -> trials.add(Trial.DELTA_FLOOR);
      case LARGE -> trials.add(Trial.INIT_LARGE_FLOOR);
      case PUSHES -> trials.add(Trial.PUSHES_FIRST);
      default -> {}
    }
    return trials;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
