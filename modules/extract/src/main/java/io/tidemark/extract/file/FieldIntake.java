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
import io.tidemark.model.row.Shape;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongPredicate;

/** Takes from files the rows that are not below the floor and have not been delivered. */
final class FieldIntake implements Intake {
  private final Ledger ledger;
  private final Reading reading;
  private final Packages packages;
  private final Horizon horizon;
  private final ImageIdentity images;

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
    images = new ImageIdentity(definition, shape, job.audience().quarantines());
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
    try (DeltaFilter filter = filter(track, several ? horizon.frozen() : horizon)) {
      files.forEach(file -> take(file, filter, sink));
      track = filter.finish();
    }
    if (several) {
      try (DeltaFilter raisesFloor = filter(track, horizon)) {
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
    try (DeltaFilter filter = filter(Track.empty(track.type()), horizon.frozen())) {
      for (FileVersion file : files) {
        long heldAbove = ledger.heldAbove(file).orElse(Long.MAX_VALUE);
        Overlap overlap = new Overlap(filter, images, stamp -> !isAbove(stamp, heldAbove), sink);
        reading.read(file, overlap);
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

  private DeltaFilter filter(Track from, Horizon upTo) {
    return new DeltaFilter(from, upTo, images.identity(), packages);
  }

  private void take(FileVersion file, DeltaFilter filter, ImageSink sink) {
    // Of a file that is read again, only the rows that waited: later files may supersede the rest.
    OptionalLong waited = ledger.heldAbove(file);
    LongPredicate wanted = stamp -> waited.isEmpty() || isAbove(stamp, waited.getAsLong());
    Overlap overlap = new Overlap(filter, images, wanted, sink);
    RowsDigest.Value rows = reading.read(file, overlap);
    overlap.finish();
    ledger.addUpTo(
        file, rows, overlap.held() ? OptionalLong.of(horizon.latest()) : OptionalLong.empty());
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
