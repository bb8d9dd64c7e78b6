package io.tidemark.model.pointer;

import io.tidemark.model.definition.StampType;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Literals;
import io.tidemark.model.row.Values;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How far one run of stamped rows has been delivered. A stamp is a delta field's value as a number:
 * the value itself for numeric fields, and else microseconds since 2000 on the field's own clock.
 *
 * @param floor the least stamp that the next load reads
 * @param highest the greatest stamp delivered that was not in the future
 * @param hashed the columns, as they were then, that the fingerprints were taken of
 * @param fingerprints of the delivered rows from the floor up, other than the settled ones
 */
public record Track(
    StampType type,
    long floor,
    long highest,
    List<Column> hashed,
    Batch fingerprints,
    Optional<Settled> settled,
    Optional<Pending> pending) {
  /** Stands for no floor, and for no highest value. */
  public static final long NONE = Long.MIN_VALUE;

  /**
   * Many rows above the floor whose stamps could no longer be written. They need not be read while
   * their stamps give the same checksum.
   *
   * @param to exclusive
   * @param departed those of the fingerprints whose rows have since moved to a later stamp
   */
  public record Settled(
      long from, long to, Checksum checksum, Batch fingerprints, Optional<Batch> departed) {
    public long rows() {
      return fingerprints.rows() - departed.map(Batch::rows).orElse(0L);
    }
  }

  /** A number of stamps, and the sum of their hashes. */
  public record Checksum(long rows, long sum) {
    public Checksum plus(Checksum other) {
      return new Checksum(rows + other.rows, sum + other.sum);
    }
  }

  /** A number that transactions which were open when it was seen may still undercut. */
  public record Pending(long value, Instant seen, List<String> writers) {}

  /** Before an init. */
  public static Track empty(StampType type) {
    return from(type, NONE, NONE);
  }

  /** A track that remembers no row. */
  public static Track from(StampType type, long floor, long highest) {
    return new Track(
        type, floor, highest, List.of(), Batch.EMPTY, Optional.empty(), Optional.empty());
  }

  /**
   * The track from which the next load reads at {@code value}. Rows from there on come again,
   * unless a store would count them twice: then the floor can only rise.
   */
  public Track movedTo(long value, Optional<String> countingStore) {
    if (countingStore.isEmpty()) {
      return from(type, value, Math.min(highest, value));
    } else if (value < floor) {
      throw ErrorCode.REFUSED.because(
          "Store \"%s\" would count the rows from %s on again."
              .formatted(countingStore.get(), spell(value)),
          "To read them again, start over with \"load --mode init\", which replaces them.");
    }
    return new Track(type, value, highest, hashed, fingerprints, settled, pending);
  }

  public Track with(Settled range) {
    return new Track(type, floor, highest, hashed, fingerprints, Optional.of(range), pending);
  }

  public List<Batch> batches() {
    return Stream.concat(
            Stream.of(fingerprints),
            settled.stream()
                .flatMap(
                    range ->
                        Stream.concat(Stream.of(range.fingerprints()), range.departed().stream())))
        .filter(batch -> batch.rows() > 0)
        .toList();
  }

  /** The floor and the highest value for users, with {@code suffix} after each name. */
  public Map<String, String> describe(String suffix) {
    Map<String, String> values = new LinkedHashMap<>();
    values.put("floor" + suffix, spell(floor));
    values.put("highest" + suffix, spell(highest));
    return values;
  }

  private String spell(long stamp) {
    if (stamp == NONE) {
      return "none";
    }
    return Literals.format(
        switch (type) {
          case NUMERIC -> stamp;
          case DATE, DATS -> Values.localTime(stamp).toLocalDate();
          case TIMESTAMP, SAP_TIMESTAMP -> Values.localTime(stamp);
          case UTC, SAP_TIMESTAMP_LONG -> Values.instant(stamp);
        });
  }
}
