package io.tidemark.extract.delta;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.model.fingerprint.Fingerprint;
import io.tidemark.model.fingerprint.FingerprintTable;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.pack.Packages;
import io.tidemark.model.pointer.Track;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Row;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.LongPredicate;

/**
 * One load's pass over a {@link Track}: it is offered every visible row from the floor up, says
 * which are to be delivered, and gives the track that remembers them. For one thread.
 */
public final class DeltaFilter implements AutoCloseable {
  /** From this many rows on, a checksum of their stamps is cheaper than reading them. */
  public static final long MANY = 20_000;

  private static final long FIRST_COMPACTION = 1 << 15;
  private static final int ROWS_BETWEEN_BOUNDS = 1 << 10;

  public enum Verdict {
    /** To be delivered now. */
    NEW,
    /** Delivered before, or below the floor. */
    KNOWN,
    /** Left for a later load. */
    HELD
  }

  /** Gives the checksum of the stamps from one (inclusive) to another (exclusive). */
  public interface Checksums {
    Track.Checksum of(long from, long to);
  }

  private final Track track;
  private final Horizon horizon;
  private final LongPredicate holdsBack;
  private final Identity identity;
  private final Packages packages;
  private final Optional<Track.Settled> skipped;
  private final List<Column> hashed;
  private final boolean drifted;
  private final Function<Row, Fingerprint> hashNow;
  private final Function<Row, Fingerprint> hashThen;
  private final FingerprintTable remembered;
  private final FingerprintLog seen = new FingerprintLog();
  private long highest;
  private long bound;
  private long offered;
  private long nextCompaction = FIRST_COMPACTION;
  private boolean delivered;
  private boolean held;

  public DeltaFilter(Track track, Horizon horizon, Identity identity, Packages packages) {
    this(track, horizon, identity, packages, false);
  }

  /** With {@code skipsSettled}, the rows of the track's settled range are not offered. */
  public DeltaFilter(
      Track track, Horizon horizon, Identity identity, Packages packages, boolean skipsSettled) {
    this.track = track;
    this.horizon = horizon;
    this.identity = identity;
    holdsBack = horizon::holdsBack;
    this.packages = packages;
    skipped = track.settled().filter(range -> skipsSettled);
    Optional<Track.Settled> reread = track.settled().filter(range -> !skipsSettled);
    long known =
        track.fingerprints().rows() + reread.map(range -> range.fingerprints().rows()).orElse(0L);
    // Rows that are not shown again cannot be hashed anew. Only where they overwrite is it safe
    // to forget them.
    boolean keepsOldHash = identity.partial() && !identity.supersedes() && known > 0;
    hashed = keepsOldHash ? track.hashed() : identity.hashed();
    drifted = !track.batches().isEmpty() && !hashed.equals(track.hashed());
    hashNow = identity.hasher(hashed);
    hashThen = drifted ? identity.hasher(track.hashed()) : hashNow;
    highest = track.highest();
    bound = track.floor();
    remembered = new FingerprintTable(known);
    try {
      reread.ifPresent(this::recall);
      FingerprintLog.read(packages, track.fingerprints(), remembered::add);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private void recall(Track.Settled range) {
    FingerprintLog.read(packages, range.fingerprints(), remembered::add);
    range
        .departed()
        .ifPresent(
            gone ->
                FingerprintLog.read(
                    packages,
                    gone,
                    (first, second, stamp) -> remembered.take(new Fingerprint(first, second))));
  }

  public Verdict offer(Row row) {
    return offer(row, holdsBack, true);
  }

  /** Whether a row is below the floor, or equals a delivered one that has not been shown again. */
  public boolean knows(Row row) {
    return isBelowFloor(row) || (remembered.size() > 0 && remembered.contains(hashThen.apply(row)));
  }

  /** Whether a row of its key with a later stamp has been delivered, and has taken its place. */
  public boolean isSuperseded(Row row) {
    return identity.supersedes()
        && remembered.anyTag(hashThen.apply(row).first()).orElse(Long.MIN_VALUE) > stamp(row);
  }

  /** Remembers a delivery that is new even if an equal row has been delivered. */
  public void markNew(Row row) {
    offer(row, stamp -> false, false);
  }

  /**
   * Where loads show only some rows: keeps one value for a hash, in the place of any earlier one,
   * until the floor passes the stamp.
   */
  public void note(long hash, long value, long stamp) {
    if (stamp >= bound) {
      remembered.replaceAll(hash, value, stamp);
    } else {
      remembered.removeAll(hash);
    }
  }

  public OptionalLong noted(long hash) {
    return remembered.anySecond(hash);
  }

  public boolean holdsBack(Row row) {
    return holdsBack.test(stamp(row));
  }

  public long stamp(Row row) {
    return horizon.stamps().read(row);
  }

  public boolean isBelowFloor(Row row) {
    return stamp(row) < track.floor();
  }

  /** Remembers a row as delivered, held back or not: it came some other way, or is passed over. */
  public void markDelivered(Row row) {
    offer(row, stamp -> false, true);
  }

  /** Like {@link #offer}, but every row that has not been delivered yet is held. */
  @CanIgnoreReturnValue
  public Verdict hold(Row row) {
    return offer(row, stamp -> true, true);
  }

  @CanIgnoreReturnValue
  private Verdict offer(Row row, LongPredicate holds, boolean mayBeKnown) {
    long stamp = stamp(row);
    if (stamp < track.floor()) {
      return Verdict.KNOWN;
    }
    Fingerprint print = mayBeKnown && remembered.size() > 0 ? hashThen.apply(row) : null;
    boolean known = print != null && remembered.take(print);
    if (!known && holds.test(stamp)) {
      held = true;
      return Verdict.HELD;
    }
    delivered |= !known;
    if (stamp <= horizon.latest()) {
      highest = Math.max(highest, stamp);
    }
    if (++offered % ROWS_BETWEEN_BOUNDS == 0) {
      bound = floor();
    }
    if (identity.supersedes()) {
      supersede(hashThen.apply(row).first(), hashNow.apply(row), stamp);
    } else if (stamp >= bound) {
      remember(print == null || drifted ? hashNow.apply(row) : print, stamp);
    }
    return known ? Verdict.KNOWN : Verdict.NEW;
  }

  // A key may come again in the same file, so its entry goes back into the table.
  private void supersede(long oldKey, Fingerprint print, long stamp) {
    remembered.removeAll(oldKey);
    if (!drifted) {
      note(print.first(), print.second(), stamp);
    }
  }

  private void remember(Fingerprint print, long stamp) {
    seen.add(print.first(), print.second(), stamp);
    if (seen.size() >= nextCompaction) {
      seen.dropBelow(bound);
      nextCompaction = Math.max(FIRST_COMPACTION, seen.size() * 2);
    }
  }

  /** Where a load shows its rows in parts that may overlap: the rows so far count as delivered. */
  public void nextPart() {
    seen.drainTo(remembered::add);
  }

  /** Lets the floor follow a value that was delivered, or is passed over, without being offered. */
  public void reach(long stamp) {
    highest = Math.max(highest, stamp);
  }

  public long highest() {
    return highest;
  }

  /** The floor that the rows so far allow. */
  public long floor() {
    return Math.max(track.floor(), horizon.floor(highest));
  }

  /** Whether the old track would be wrong, or would make later loads read more than they must. */
  public boolean hasNews() {
    if (delivered || drifted || (!identity.partial() && remembered.size() > 0)) {
      return true;
    }
    long floor = floor();
    return seen.countBelow(floor) > 0
        || (!identity.partial() && seen.size() < offered)
        || (floor > track.floor() && track.floor() == Track.NONE)
        || (held && !horizon.pending().equals(track.pending()))
        || skipped.filter(range -> range.to() <= floor).isPresent();
  }

  /** How many of the rows to be remembered have stamps that can no longer be written. */
  public long settleable() {
    return seen.countBelow(horizon.settledBelow());
  }

  /** Stores the fingerprints, and gives the track for the next load. */
  public Track finish() {
    return finish(Optional.empty());
  }

  /** Like {@link #finish()}, and sets many settled rows apart where there are checksums. */
  public Track finish(Optional<Checksums> checksums) {
    long floor = floor();
    if (identity.partial() && !drifted) {
      remembered.forEach(seen::add);
    }
    seen.dropBelow(floor);
    // The range ends just above its rows, so that it goes as soon as the floor has passed them.
    long to = Math.min(horizon.settledBelow(), horizon.stamps().after(highest));
    boolean settles = checksums.isPresent() && skipped.isEmpty() && seen.countBelow(to) >= MANY;
    Optional<Track.Settled> settled =
        settles
            ? Optional.of(
                new Track.Settled(
                    floor,
                    to,
                    checksums.orElseThrow().of(floor, to),
                    seen.write(packages, stamp -> stamp < to),
                    Optional.empty()))
            : skipped.filter(range -> range.to() > floor);
    Batch rest = seen.write(packages, stamp -> !settles || stamp >= to);
    return new Track(
        horizon.stamps().type(), floor, highest, hashed, rest, settled, horizon.pending());
  }

  @Override
  public void close() {
    remembered.close();
    seen.close();
  }
}
