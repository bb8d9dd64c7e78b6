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
import java.util.List;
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
    load.checkStoresAgree(windows.over(new Span(keyDate, keyDate)));
    String selected = covered(List.of());
    Content content;
    Optional<Content> stock;
    if (mode == UpdateMode.INIT) {
      content = load.replace(mode, layout.select().toString(), selected, Selection.ALL, row -> {});
      stock = Optional.of(content).filter(all -> load.wantsStock());
    } else {
      content = load.nothing();
      stock = stock(selected);
    }
    Pointer pointer = WindowPointer.ofInit(keyDate, keys.list(selected));
    return load.result(mode, layout.select().toString(), content, pointer, stock, OBSERVATION);
  }

  private Extraction full() {
    if (!(load.job().pointer() instanceof WindowPointer old)) {
      return FullLoad.read(load, covered(List.of()), () -> new Pointer.Unset(true), OBSERVATION);
    }
    String covered = covered(old.windows());
    Selection chosen = load.chosen();
    String read = SourceSql.and(covered, load.sql().matchesInStores(chosen));
    return FullLoad.read(
        load,
        covered,
        () ->
            old.with(
                chosen.isAll() ? keys.list(covered) : keys.extend(old.keys(), read),
                Optional.empty()),
        OBSERVATION);
  }

  private Extraction delta(WindowPointer old) {
    Span span = Windows.due(old, keyDate, load.job().options());
    WindowPointer next = windows.after(old, span);
    Selection due = windows.over(span);
    load.checkCanReplace(due);
    String inDue =
        SourceSql.and(load.sql().within(layout.select(), due), load.sql().notFlagged(layout));
    String covered = covered(next.windows());
    if (SelectionDigest.isUnchanged(load, inDue, old.digest())) {
      return load.result(
          UpdateMode.DELTA, words(due), load.nothing(), next, Optional.empty(), OBSERVATION);
    }
    Selection window = keys.withOrigins(old.keys(), due, inDue, covered);
    String inWindow =
        window.equals(due) ? inDue : SourceSql.and(load.sql().matchesInStores(window), covered);
    SelectionDigest digest = new SelectionDigest(load, inWindow);
    try (Images images = load.newImages()) {
      load.read(inWindow, digest.andThen(images::add));
      Optional<KeyList> delivered = keys.follow(old.keys(), window, inWindow, covered, images);
      return load.result(
          UpdateMode.DELTA,
          words(window),
          images.finish(Optional.of(window)),
          next.with(delivered, Optional.of(digest.value())),
          stock(covered),
          OBSERVATION);
    }
  }

  private String words(Selection window) {
    return Windows.within(layout.select(), window).toString();
  }

  private Optional<Content> stock(String covered) {
    return load.wantsStock()
        ? Optional.of(load.readStock(load.inStock(covered)))
        : Optional.empty();
  }

  private String covered(List<Selection> replaced) {
    return Coverage.ofWindows(load, replaced);
  }
}
