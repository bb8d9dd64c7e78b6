package io.tidemark.extract.file;

import io.tidemark.extract.Receipts;
import io.tidemark.model.pointer.FilePointer;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.request.Receipt;
import io.tidemark.model.selection.Selection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The files that a source knows, and those that one attempt adds to them. */
final class Ledger {
  private final Map<String, Taken> byName = new HashMap<>();
  private final Map<RowsDigest.Value, String> nameByRows = new HashMap<>();
  private final List<Receipt> added = new ArrayList<>();
  private long since;
  private long next = 1;

  /** Knows the files that count under the pointer. */
  Ledger(Receipts receipts, Pointer pointer) {
    List<Taken> all = receipts.all().stream().map(Taken::of).toList();
    next += all.stream().mapToLong(Taken::number).max().orElse(0);
    since = pointer instanceof FilePointer files ? files.since() : next;
    all.stream().filter(taken -> taken.number() >= since).forEach(this::remember);
  }

  void startOver() {
    byName.clear();
    nameByRows.clear();
    since = next;
  }

  boolean knows(FileVersion file) {
    return find(file.name()).filter(taken -> taken.bytes().equals(file.digest())).isPresent();
  }

  Optional<Taken> find(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  /** Another file that had the same rows. */
  Optional<String> twin(String name, RowsDigest.Value rows) {
    return Optional.ofNullable(nameByRows.get(rows))
        .filter(other -> rows.count() > 0 && !other.equals(name));
  }

  List<Taken> inOrder() {
    return byName.values().stream().sorted(Comparator.comparingLong(Taken::number)).toList();
  }

  void add(FileVersion file, Taken.Outcome outcome, RowsDigest.Value rows) {
    Taken taken = new Taken(file.name(), next++, outcome, file.digest(), rows);
    remember(taken);
    added.add(taken.receipt());
  }

  List<Receipt> added() {
    return List.copyOf(added);
  }

  FilePointer pointer(String last, List<Selection> selections) {
    return new FilePointer(since, next, last, selections, Optional.empty());
  }

  private void remember(Taken taken) {
    byName.put(taken.name(), taken);
    nameByRows.putIfAbsent(taken.rows(), taken.name());
  }
}
