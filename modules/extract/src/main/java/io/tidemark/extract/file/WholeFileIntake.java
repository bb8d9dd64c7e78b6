package io.tidemark.extract.file;

import io.tidemark.extract.Job;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.pack.ImageSink;
import io.tidemark.model.pointer.Track;
import io.tidemark.model.request.Observation;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Takes files whole, unless a store would then count rows twice unasked. */
final class WholeFileIntake implements Intake {
  private static final String GUARANTEE = "each file is taken once, known by its name and content";

  private final String source;
  private final Job job;
  private final Ledger ledger;
  private final Reading reading;

  WholeFileIntake(String source, Job job, Ledger ledger, Reading reading) {
    this.source = source;
    this.job = job;
    this.ledger = ledger;
    this.reading = reading;
  }

  @Override
  public void take(List<FileVersion> files, ImageSink sink) {
    files.forEach(file -> take(file, sink));
  }

  @Override
  public void passOver(List<FileVersion> files) {
    files.forEach(this::mark);
  }

  @Override
  public void replay(List<FileVersion> files, ImageSink sink) {
    reading.read(files, sink);
  }

  @Override
  public Optional<Track> track() {
    return Optional.empty();
  }

  @Override
  public Observation observation() {
    return reading.observation(Observation.of(GUARANTEE));
  }

  private void take(FileVersion file, ImageSink sink) {
    Optional<String> counting = job.audience().countingStore();
    Optional<Taken> earlier = ledger.find(file.name()).filter(taken -> taken.rows().count() != 0);
    if (counting.isPresent() && earlier.isPresent()) {
      takeChanged(file, earlier.get(), counting.get(), sink);
      return;
    } else if (counting.isPresent() && job.options().skip()) {
      RowsDigest.Value rows = reading.digest(file, 0).value();
      if (ledger.twin(file.name(), rows).isPresent()) {
        skip(file, rows);
        return;
      }
    }
    RowsDigest rows = reading.read(file, ledger.rowsOf(file.name()), sink);
    Optional<String> twin = ledger.twin(file.name(), rows.value());
    if (counting.isPresent() && twin.isPresent() && !job.options().force()) {
      throw refusal(
          file, "has the same rows as " + twin.get(), counting.get(), "to count them again");
    }
    ledger.addLoaded(file, rows, OptionalLong.empty());
  }

  /** Marks a file as known, even one that cannot be read. */
  private void mark(FileVersion file) {
    RowsDigest.Value rows;
    try {
      rows = reading.digest(file, 0).value();
    } catch (TidemarkException e) {
      if (e.problem().code() != ErrorCode.BAD_DATA) {
        throw e;
      }
      rows = RowsDigest.Value.UNKNOWN;
    }
    leaveOut(file, rows);
  }

  private void takeChanged(FileVersion file, Taken earlier, String store, ImageSink sink) {
    long known = earlier.rows().count();
    RowsDigest now = reading.digest(file, known);
    boolean grew = now.opening().equals(earlier.rows());
    if (now.value().equals(earlier.rows())) {
      ledger.add(file, earlier.outcome(), now.value());
    } else if (job.options().skip()) {
      skip(file, now.value());
    } else if (job.options().force()) {
      reading.readAfter(file, grew ? known : 0, sink);
      boolean whole =
          grew ? earlier.outcome() == Taken.Outcome.LOADED : !ledger.counts(file.name());
      ledger.add(file, whole ? Taken.Outcome.LOADED : Taken.Outcome.DIVERGED, now.value());
    } else if (grew) {
      long added = now.value().count() - known;
      throw refusal(
          file,
          "has grown since it was loaded",
          store,
          "to take only the " + added + " added at its end");
    } else {
      throw refusal(
          file, "has changed since it was loaded", store, "to add all its rows to those it had");
    }
  }

  private void leaveOut(FileVersion file, RowsDigest.Value rows) {
    ledger.add(
        file, ledger.counts(file.name()) ? Taken.Outcome.DIVERGED : Taken.Outcome.SKIPPED, rows);
  }

  private void skip(FileVersion file, RowsDigest.Value rows) {
    leaveOut(file, rows);
    reading.note(file.name() + " was skipped.");
  }

  private TidemarkException refusal(FileVersion file, String what, String store, String forced) {
    return ErrorCode.REFUSED.because(
        file.name() + " " + what + ", and store \"" + store + "\" would count rows twice.",
        "Run tidemark load "
            + source
            + " with --force "
            + forced
            + ", with --skip to pass over the file, or with --mode init to start over from the files as they are.");
  }
}
