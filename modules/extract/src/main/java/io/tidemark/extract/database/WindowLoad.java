package io.tidemark.extract.database;

import io.tidemark.extract.Extraction;
import io.tidemark.extract.delta.Probe;
import io.tidemark.extract.delta.Windows;
import io.tidemark.model.definition.Delta;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pointer.KeyList;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.pointer.WindowPointer;
import io.tidemark.model.pointer.WindowPointer.Span;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Observation;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.model.selection.Selection;
import java.time.LocalDate;
import java.util.Optional;

/** A load of a source whose delta replaces a selection. */
final class WindowLoad {
  private static final Observation OBSERVATION =
      Observation.of("exact within the replaced selection, as of each load");

  private final Load load;
  private final Layout layout;
  private final Windows windows;
  private final WindowKeys keys;
  private final LocalDate keyDate;

  private WindowLoad(Load load, Windows windows, LocalDate keyDate) {
    this.load = load;
    this.layout = load.layout();
    this.windows = windows;
    this.keys = new WindowKeys(load, windows.placing());
    this.keyDate = keyDate;
  }

  static Extraction run(Load load, Delta.Replace replace) {
    UpdateMode mode = load.mode();
    if (mode != UpdateMode.FULL && !load.job().options().select().isAll()) {
      throw ErrorCode.INVALID.because(
          "A source with \"replace\" has one init, of its own \"select\".",
          "Leave --select out, or read a selection again with --mode full.");
    }
    Probe probe = load.session().probe(load.layout().relations());
    LocalDate keyDate =
        load.job().options().asOf().orElse(LocalDate.ofInstant(probe.clock(), probe.zone()));
    return load.inSnapshot(
        () -> {
          WindowLoad run =
              new WindowLoad(
                  load,
                  TableWindows.resolve(load.session(), load.layout(), replace, probe.zone()),
                  keyDate);
          return switch (mode) {
            case FULL -> run.full();
            case DELTA -> run.delta((WindowPointer) load.job().pointer());
            case AUTO, INIT, INIT_WITHOUT_DATA -> run.init(mode);
          };
        });
  }

  private Extraction init(UpdateMode mode) {
    String selected = covered(Optional.empty());
    Content content;
    Optional<Content> stock;
    if (mode == UpdateMode.INIT) {
      content = load.replace(mode, layout.select().toString(), selected, Selection.ALL, row -> {});
      stock = Optional.of(content).filter(all -> load.wantsStock());
    } else {
      content = load.nothing();
      stock = stock(selected);
    }
    Pointer pointer = new WindowPointer(keyDate, Optional.empty(), keys.list(selected));
    return load.result(mode, layout.select().toString(), content, pointer, stock, OBSERVATION);
  }

  private Extraction full() {
    if (!(load.job().pointer() instanceof WindowPointer old)) {
      return FullLoad.read(
          load, covered(Optional.empty()), () -> new Pointer.Unset(true), OBSERVATION);
    }
    String covered = covered(old.replaced());
    Selection chosen = load.chosen();
    return FullLoad.read(
        load,
        covered,
        () ->
            new WindowPointer(
                old.keyDate(),
                old.replaced(),
                chosen.isAll()
                    ? keys.list(covered)
                    : keys.extend(old.keys(), SourceSql.and(covered, load.sql().matches(chosen)))),
        OBSERVATION);
  }

  private Extraction delta(WindowPointer old) {
    Span span = Windows.due(old, keyDate, load.job().options());
    Optional<Span> replaced = Optional.of(old.replaced().map(span::join).orElse(span));
    Selection due = windows.over(span);
    load.checkCanReplace(due);
    Selection read = windows.within(layout.select(), span);
    String inDue = SourceSql.and(load.sql().matches(read), load.sql().notFlagged(layout));
    String covered = covered(replaced);
    if (SelectionDigest.isUnchanged(load, inDue, old.digest())) {
      return load.result(
          UpdateMode.DELTA,
          read.toString(),
          load.nothing(),
          new WindowPointer(keyDate, replaced, old.keys(), old.digest()),
          Optional.empty(),
          OBSERVATION);
    }
    Selection window = keys.withOrigins(old.keys(), due, inDue);
    String inWindow =
        window.equals(due) ? inDue : SourceSql.and(load.sql().matches(window), covered);
    SelectionDigest digest = new SelectionDigest(load, inWindow);
    try (Images images = load.newImages()) {
      load.read(inWindow, digest.andThen(images::add));
      Optional<KeyList> next = keys.follow(old.keys(), window, inWindow, covered, images);
      return load.result(
          UpdateMode.DELTA,
          read.only(field -> !window.fields().contains(field)).and(window).toString(),
          images.finish(Optional.of(window)),
          new WindowPointer(keyDate, replaced, next, Optional.of(digest.value())),
          stock(covered),
          OBSERVATION);
    }
  }

  private Optional<Content> stock(String covered) {
    return load.wantsStock()
        ? Optional.of(load.readStock(load.inStock(covered)))
        : Optional.empty();
  }

  private String covered(Optional<Span> replaced) {
    return Coverage.ofWindows(load, windows, replaced);
  }
}
