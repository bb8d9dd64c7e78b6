package io.tidemark.extract.file;

import io.tidemark.extract.Job;
import io.tidemark.extract.delta.DeltaFilter;
import io.tidemark.extract.delta.Horizon;
import io.tidemark.extract.delta.Probe;
import io.tidemark.extract.delta.StampField;
import io.tidemark.extract.delta.Stamps;
import io.tidemark.model.definition.Delta;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pack.ImageSink;
import io.tidemark.model.pack.Packages;
import io.tidemark.model.pointer.Track;
import io.tidemark.model.request.Observation;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Shape;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.LongPredicate;

/** Takes from files the rows that are not below the floor and have not been delivered. */
final class FieldIntake implements Intake {
  private final Ledger ledger;
  private final Reading reading;
  private final Packages packages;
  private final Horizon horizon;
  private final SourceDefinition definition;
  private final boolean quarantines;

  private Track track;

  FieldIntake(
      SourceDefinition definition,
      Delta.ByField delta,
      Optional<Track> earlier,
      Ledger ledger,
      Reading reading,
      Job job) {
    this.ledger = ledger;
    this.reading = reading;
    packages = job.packages();
    Shape shape = reading.shape();
    Stamps stamps = new Stamps(delta, shape.columns());
    horizon = Horizon.of(stamps, Probe.blind(Instant.now(), ZoneOffset.UTC, "it reads files"));
    track = earlier.orElse(Track.empty(stamps.type()));
    this.definition = definition;
    quarantines = job.audience().quarantines();
  }

  /** Refuses a delta that does not fit the files. */
  static void check(Delta.ByField delta, Shape shape) {
    if (delta.changeTable().isPresent()) {
      throw ErrorCode.INVALID.because("files have no change table.", "Remove \"change_table\".");
    }
    Stamps unused = new Stamps(delta, shape.columns());
  }

  @Override
  public void take(List<FileVersion> files, ImageSink sink) {
    // Files that come together may overlap, so the floor waits until all of them have been read.
    boolean several = files.size() > 1;
    ImageIdentity images = identity(files);
    try (DeltaFilter filter = filter(images, track, several ? horizon.frozen() : horizon)) {
      files.forEach(file -> take(file, images, filter, sink));
      track = filter.finish();
    }
    if (several) {
      try (DeltaFilter raisesFloor = filter(images, track, horizon)) {
        track = raisesFloor.finish();
      }
    }
  }

  @Override
  public void passOver(List<FileVersion> files) {
    take(files, (mode, row, fault) -> {});
  }

  @Override
  public void replay(List<FileVersion> files, ImageSink sink) {
    ImageIdentity images = identity(files);
    Set<String> contents = new HashSet<>();
    try (DeltaFilter filter = filter(images, Track.empty(track.type()), horizon.frozen())) {
      for (FileVersion file : files) {
        long heldAbove = ledger.heldAbove(file).orElse(Long.MAX_VALUE);
        Overlap overlap =
            new Overlap(
                filter,
                images,
                stamp -> !isAbove(stamp, heldAbove),
                !contents.add(file.digest()),
                sink);
        reading.read(file, 0, overlap);
        overlap.finish();
      }
    }
  }

  @Override
  public Optional<Track> track() {
    return Optional.of(track);
  }

  @Override
  public Observation observation() {
    return reading.observation(horizon.observe(track));
  }

  private ImageIdentity identity(List<FileVersion> files) {
    Shape shape = reading.shape();
    List<Column> earliest = files.size() > 1 ? reading.earliestColumns(files) : shape.columns();
    return new ImageIdentity(definition, shape, earliest, quarantines);
  }

  private DeltaFilter filter(ImageIdentity images, Track from, Horizon upTo) {
    return new DeltaFilter(from, upTo, images.identity(), packages);
  }

  private void take(FileVersion file, ImageIdentity images, DeltaFilter filter, ImageSink sink) {
    // Of a file that is read again, only the rows that waited: later files may supersede the rest.
    OptionalLong waited = ledger.heldAbove(file);
    LongPredicate wanted = stamp -> waited.isEmpty() || isAbove(stamp, waited.getAsLong());
    Overlap overlap = new Overlap(filter, images, wanted, ledger.isCopy(file), sink);
    RowsDigest rows = reading.read(file, ledger.rowsOf(file.name()), overlap);
    overlap.finish();
    if (overlap.isIdleCopy() && !ledger.counts(file.name())) {
      ledger.add(file, Taken.Outcome.SKIPPED, rows.value());
    } else {
      ledger.addLoaded(
          file, rows, overlap.held() ? OptionalLong.of(horizon.latest()) : OptionalLong.empty());
    }
    if (overlap.belowFloor() > 0) {
      reading.note(
          file.name()
              + ": rows below the floor, which were left out: "
              + overlap.belowFloor()
              + ".");
    }
  }

  private static boolean isAbove(long stamp, long limit) {
    return stamp > limit && stamp != StampField.UNSTAMPED;
  }
}
