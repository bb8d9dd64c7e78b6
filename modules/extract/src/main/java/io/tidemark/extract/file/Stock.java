package io.tidemark.extract.file;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.pack.ImageSink;
import io.tidemark.model.request.Content;
import io.tidemark.model.selection.Selection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All that a source has delivered, read again from its files. */
final class Stock {
  private final String source;
  private final Reading reading;
  private final Map<String, FileVersion> present = new HashMap<>();

  Stock(String source, Reading reading, List<FileVersion> files) {
    this.source = source;
    this.reading = reading;
    // By content, so that a file that was renamed still serves.
    files.forEach(file -> present.put(file.digest(), file));
  }

  /** Hands on the known files in the order in which they were taken, or refuses. */
  void replay(Ledger ledger, ImageSink sink) {
    List<FileVersion> files = new ArrayList<>();
    for (Taken taken : ledger.inOrder()) {
      FileVersion file = present.get(taken.bytes());
      if (taken.outcome() == Taken.Outcome.SKIPPED || taken.rows().count() == 0) {
        continue;
      } else if (file == null || taken.outcome() == Taken.Outcome.DIVERGED) {
        throw ErrorCode.GONE.because(
            "what was delivered cannot be read again, since "
                + taken.name()
                + " is gone or has changed.",
            "Put the file back, or start over from the files as they are: tidemark load "
                + source
                + " --mode init");
      }
      files.add(file);
    }
    files.forEach(file -> reading.read(file, 0, sink));
  }

  /** Empty, with a note that says why, where it cannot be had. */
  Optional<Content> read(Ledger ledger, List<Selection> selections) {
    try {
      return Optional.of(
          reading.write(
              selections, true, Optional.of(Selection.ALL), sink -> replay(ledger, sink)));
    } catch (TidemarkException e) {
      if (e.problem().code() != ErrorCode.GONE && e.problem().code() != ErrorCode.BAD_DATA) {
        throw e;
      }
      reading.note(e.problem().cause() + " " + e.problem().remedy());
      return Optional.empty();
    }
  }
}
