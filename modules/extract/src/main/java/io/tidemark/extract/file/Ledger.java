package io.tidemark.extract.file;

import io.tidemark.extract.Receipts;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pointer.FilePointer;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.request.Receipt;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** The files that a source knows, and those that one attempt adds to them. */
final class Ledger {
  private final String source;
  private final Map<String, Taken> byName = new HashMap<>();
  private final Map<RowsDigest.Value, String> nameByRows = new HashMap<>();
  private final List<Receipt> added = new ArrayList<>();
  private long since;
  private long next;

  /** Knows the files that count under the pointer. */
  Ledger(String source, Receipts receipts, Pointer pointer) {
    this.source = source;
    List<Taken> all = receipts.all().stream().map(Taken::of).toList();
    next = all.stream().mapToLong(Taken::number).max().orElse(0) + 1;
    since = next;
    if (pointer instanceof FilePointer files) {
      since = files.since();
      next = Math.max(next, files.next());
    }
    all.stream().filter(taken -> taken.number() >= since).forEach(this::remember);
  }

  long since() {
    return since;
  }

  long next() {
    return next;
  }

  void startOver() {
    byName.clear();
    nameByRows.clear();
    since = next;
  }

  /** The receipt of this name, whatever the content was. */
  Optional<Taken> find(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  /** The receipt of this name and content. */
  Optional<Taken> find(FileVersion file) {
    return find(file.name()).filter(taken -> taken.bytes().equals(file.digest()));
  }

  OptionalLong heldAbove(FileVersion file) {
    return find(file).map(Taken::heldAbove).orElse(OptionalLong.empty());
  }

  /** Another file that had the same rows. */
  Optional<String> twin(String name, RowsDigest.Value rows) {
    return Optional.ofNullable(nameByRows.get(rows))
        .filter(other -> rows.count() > 0 && !other.equals(name));
  }

  /** The files whose rows count, in the order in which they were taken. Refuses if one is gone. */
  List<FileVersion> loadedAmong(List<FileVersion> present) {
    Map<String, FileVersion> byContent = new HashMap<>();
    present.forEach(file -> byContent.put(file.digest(), file));
    List<FileVersion> files = new ArrayList<>();
    for (Taken taken :
        byName.values().stream().sorted(Comparator.comparingLong(Taken::number)).toList()) {
      // By content, so that a file that was renamed still serves.
      FileVersion file = byContent.get(taken.bytes());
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
    return files;
  }

  void add(FileVersion file, Taken.Outcome outcome, RowsDigest.Value rows) {
    add(file, outcome, rows, OptionalLong.empty());
  }

  /** Enters a file of which rows may still wait. */
  void addUpTo(FileVersion file, RowsDigest.Value rows, OptionalLong heldAbove) {
    add(file, Taken.Outcome.LOADED, rows, heldAbove);
  }

  List<Receipt> added() {
    return List.copyOf(added);
  }

  // A file that is only read again keeps its place in the order.
  private void add(
      FileVersion file, Taken.Outcome outcome, RowsDigest.Value rows, OptionalLong heldAbove) {
    long number = find(file).map(Taken::number).orElse(next);
    next++;
    Taken taken = new Taken(file.name(), number, outcome, file.digest(), rows, heldAbove);
    remember(taken);
    added.add(taken.receipt());
  }

  private void remember(Taken taken) {
    byName.put(taken.name(), taken);
    nameByRows.putIfAbsent(taken.rows(), taken.name());
  }
}
