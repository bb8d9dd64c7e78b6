package io.tidemark.extract.file;

import io.tidemark.extract.Receipts;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pointer.FilePointer;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.request.Receipt;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;

/** The files that a source knows, and those that one attempt adds to them. */
final class Ledger {
  private final String source;
  private final Supplier<Set<String>> present;
  private final Map<String, Taken> byName = new HashMap<>();
  private final Map<RowsDigest.Value, String> nameByRows = new HashMap<>();
  private final Set<String> contents = new HashSet<>();
  private final List<Receipt> added = new ArrayList<>();
  private long since;
  private long next;

  /** Knows the files that count under the pointer. {@code present} digests those in the folder. */
  Ledger(String source, Receipts receipts, Pointer pointer, Supplier<Set<String>> present) {
    this.present = present;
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
    contents.clear();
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

  /** Whether a file that is not known by this name has the bytes of one that is, or just was. */
  boolean isCopy(FileVersion file) {
    return find(file).isEmpty() && contents.contains(file.digest());
  }

  /** How many rows the file of this name had. */
  long rowsOf(String name) {
    return find(name).map(taken -> taken.rows().count()).orElse(0L);
  }

  /** Whether rows of a file of this name are in the source's stock. */
  boolean counts(String name) {
    return rowsOf(name) > 0 && find(name).orElseThrow().outcome() != Taken.Outcome.SKIPPED;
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
            (taken.outcome() == Taken.Outcome.DIVERGED ? "Start" : "Put the file back, or start")
                + " over from the files as they are: tidemark load "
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

  /**
   * Enters a file whose rows were taken, but for those above a stamp. It stands for an earlier file
   * of its name only if it starts with all that one's keys.
   *
   * @param rows digested with an opening of {@link #rowsOf} its name
   */
  void addLoaded(FileVersion file, RowsDigest rows, OptionalLong heldAbove) {
    Taken.Outcome outcome = Taken.Outcome.LOADED;
    if (counts(file.name())) {
      Taken earlier = find(file.name()).orElseThrow();
      if (earlier.outcome() == Taken.Outcome.DIVERGED) {
        outcome = Taken.Outcome.DIVERGED;
      } else if (earlier.rows().keys() != rows.opening().keys()) {
        // One that was rotated can be read again under its new name.
        if (present.get().contains(earlier.bytes())) {
          enter(earlier.asEarlierVersion());
        } else {
          outcome = Taken.Outcome.DIVERGED;
        }
      }
    }
    add(file, outcome, rows.value(), heldAbove);
  }

  List<Receipt> added() {
    return List.copyOf(added);
  }

  // A file that is only read again keeps its place in the order.
  private void add(
      FileVersion file, Taken.Outcome outcome, RowsDigest.Value rows, OptionalLong heldAbove) {
    long number = find(file).map(Taken::number).orElse(next);
    next++;
    enter(new Taken(file.name(), number, outcome, file.digest(), rows, heldAbove));
  }

  private void enter(Taken taken) {
    remember(taken);
    added.add(taken.receipt());
  }

  private void remember(Taken taken) {
    byName.put(taken.name(), taken);
    contents.add(taken.bytes());
    nameByRows.putIfAbsent(taken.rows(), taken.name());
  }
}
