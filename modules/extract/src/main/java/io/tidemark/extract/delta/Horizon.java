package io.tidemark.extract.delta;

import com.google.common.math.LongMath;
import io.tidemark.model.definition.Delta;
import io.tidemark.model.pointer.Track;
import io.tidemark.model.request.Observation;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** What one probe allows a track: how far its floor may rise, and which rows must wait. */
public final class Horizon {
  private static final Duration SAFETY = Duration.ofMinutes(5);
  private static final Duration BLIND_SAFETY = Duration.ofHours(2);
  private static final long NUMERIC_SAFETY = 10_000;

  private final Stamps stamps;
  private final Probe probe;
  private final long safe;
  private final long present;
  private final long ceiling;
  private final Optional<Track.Pending> pending;

  private Horizon(
      Stamps stamps,
      Probe probe,
      long safe,
      long present,
      long ceiling,
      Optional<Track.Pending> pending) {
    this.stamps = stamps;
    this.probe = probe;
    this.safe = safe;
    this.present = present;
    this.ceiling = ceiling;
    this.pending = pending;
  }

  /** For a source with no transactions to wait for, such as files. */
  public static Horizon of(Stamps stamps, Probe probe) {
    return of(stamps, probe, StampField.UNSTAMPED - 1, Optional.empty());
  }

  /**
   * For a database.
   *
   * @param seen for a numeric field, its greatest value just before the probe
   * @param waiting what the track was waiting for
   */
  public static Horizon of(Stamps stamps, Probe probe, long seen, Optional<Track.Pending> waiting) {
    long last = StampField.UNSTAMPED - 1;
    if (stamps.isNumeric()) {
      Track.Pending now = new Track.Pending(seen, probe.clock(), probe.writers());
      if (seen == Track.NONE || probe.hasOutlived(now)) {
        return new Horizon(stamps, probe, seen, last, last, Optional.empty());
      }
      // The older wait is kept until it ends, so that transactions which overlap cannot starve it.
      Optional<Track.Pending> ended = waiting.filter(probe::hasOutlived);
      return new Horizon(
          stamps,
          probe,
          ended.map(Track.Pending::value).orElse(Track.NONE),
          last,
          last,
          Optional.of(ended.isPresent() ? now : waiting.orElse(now)));
    }
    long ceiling =
        stamps
            .delta()
            .holdBack()
            .map(time -> stamps.leastFrom(probe.clock().minus(time), probe.zone()))
            .orElse(last);
    long safe =
        probe.undated().isPresent() ? Track.NONE : stamps.leastFrom(probe.earliest(), probe.zone());
    return new Horizon(
        stamps,
        probe,
        safe,
        stamps.leastFrom(probe.clock(), probe.zone()),
        ceiling,
        Optional.empty());
  }

  /** For rows that must arrive in order: holds back all that an open transaction can undercut. */
  public Horizon inOrder() {
    long last = stamps.isNumeric() || safe == Track.NONE ? safe : safe - 1;
    return new Horizon(stamps, probe, safe, present, Math.min(ceiling, last), pending);
  }

  /** For a pass that leaves rows undelivered, and so must leave the floor where it is. */
  public Horizon frozen() {
    return new Horizon(stamps, probe, Track.NONE, present, ceiling, pending);
  }

  public Stamps stamps() {
    return stamps;
  }

  public Optional<Track.Pending> pending() {
    return pending;
  }

  public boolean holdsBack(long stamp) {
    return stamp > ceiling && stamp != StampField.UNSTAMPED;
  }

  /** The greatest stamp that is neither in the future nor held back. */
  public long latest() {
    return Math.min(present, ceiling);
  }

  /** The floor that is safe once {@code highest} has been delivered. */
  public long floor(long highest) {
    long least = Math.min(highest, Math.min(safe, ceiling));
    if (least == Track.NONE) {
      return Track.NONE;
    } else if (stamps.isNumeric()) {
      return LongMath.saturatedSubtract(least, safetyCount());
    } else if (stamps.countsDays()) {
      long micros = TimeUnit.DAYS.toMicros(safetyCount());
      return stamps.first().roundDown(LongMath.saturatedSubtract(least, micros));
    }
    return stamps.leastFrom(stamps.earliest(least, probe.zone()).minus(safetyTime()), probe.zone());
  }

  /** Stamps below this can no longer be written, by any transaction that stamps as it writes. */
  public long settledBelow() {
    if (stamps.isNumeric() || safe == Track.NONE || probe.blindness().isPresent()) {
      return Track.NONE;
    }
    // Many applications cut their stamps to whole seconds.
    Instant second = probe.earliest().truncatedTo(ChronoUnit.SECONDS);
    return Math.min(stamps.leastFrom(second, probe.zone()), stamps.first().roundDown(ceiling));
  }

  /** For {@code status}, once the track stands at {@code track}. */
  public Observation observe(Track track) {
    String guarantee =
        probe
            .blindness()
            .map(
                why ->
                    "safe for rows that become visible within %s, since %s"
                        .formatted(safety(), why))
            .orElse("safe however late a transaction commits, with a safety of " + safety());
    boolean held =
        stamps.isNumeric() ? pending.isPresent() : safe < Math.min(track.highest(), latest());
    Optional<String> heldBy =
        probe
            .undated()
            .or(() -> probe.oldest().filter(open -> held).map(Probe.Transaction::session));
    Optional<Instant> floorTime =
        stamps.isNumeric() || track.floor() == Track.NONE
            ? Optional.empty()
            : Optional.of(stamps.earliest(track.floor(), probe.zone()));
    return new Observation(guarantee, heldBy, floorTime, List.of());
  }

  private String safety() {
    if (stamps.isNumeric() || stamps.countsDays()) {
      return safetyCount() + (stamps.isNumeric() ? " values" : "d");
    }
    return safetyTime().toString().substring(2).toLowerCase(Locale.ROOT);
  }

  private long safetyCount() {
    return stamps
        .delta()
        .safetyCount()
        .or(() -> stamps.delta().safetyTime().map(Duration::toDays))
        .orElse(stamps.isNumeric() ? NUMERIC_SAFETY : 1);
  }

  private Duration safetyTime() {
    Delta.ByField delta = stamps.delta();
    return delta
        .safetyTime()
        .or(() -> delta.safetyCount().map(Duration::ofSeconds))
        .or(delta::sharedSafety)
        .orElse(probe.blindness().isPresent() ? BLIND_SAFETY : SAFETY);
  }
}
