package io.tidemark.extract.file;

import io.tidemark.model.pack.ImageSink;
import io.tidemark.model.pointer.Track;
import io.tidemark.model.request.Observation;
import java.util.List;
import java.util.Optional;

/** Decides which rows of new or changed files are delivered, and enters the files in the ledger. */
interface Intake {
  void take(List<FileVersion> files, ImageSink sink);

  /** Makes the files known, and delivers nothing. */
  void passOver(List<FileVersion> files);

  /** Hands on again what these known files have delivered. */
  void replay(List<FileVersion> files, ImageSink sink);

  /** The track after the files that were taken, where the source has a delta field. */
  Optional<Track> track();

  Observation observation();
}
