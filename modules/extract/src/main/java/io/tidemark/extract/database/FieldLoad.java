package io.tidemark.extract.database;

import io.tidemark.extract.Extraction;
import io.tidemark.extract.delta.DeltaFilter;
import io.tidemark.extract.delta.Stamps;
import io.tidemark.model.pointer.FieldPointer;
import io.tidemark.model.pointer.FieldPointer.Part;
import io.tidemark.model.pointer.FieldPointer.Side;
import io.tidemark.model.pointer.KeyList;
import io.tidemark.model.pointer.Track;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Observation;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.model.row.Row;
import io.tidemark.model.selection.Selection;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** An init or a delta of a source with a delta field or a change table. */
final class FieldLoad {
  private final Load load;
  private final Layout layout;
  private final UpdateMode mode;
  private final FieldPlan plan;
  private final Scans scans;
  private final Images content;
  private final Optional<Images> stock;
  private final KeyTableReader tables;
  private final KeyComparison comparison;

  private FieldLoad(
      Load load, UpdateMode mode, FieldPlan plan, Scans scans, Images content, Images stock) {
    this.load = load;
    this.layout = load.layout();
    this.mode = mode;
    this.plan = plan;
    this.scans = scans;
    this.content = content;
    this.stock = Optional.of(stock).filter(images -> load.wantsStock() && !plan.replacesAll());
    tables = new KeyTableReader(load, scans, content, plan.startsOver());
    comparison = new KeyComparison(load, scans.covered(load.sql()));
  }

  static Extraction run(Load load) {
    UpdateMode mode = load.mode();
    if (mode == UpdateMode.FULL) {
      return FieldRenewal.run(load);
    }
    FieldPlan plan = FieldPlan.of(load, mode);
    Survey survey = new Survey(load);
    survey.checkContinues(plan.start());
    return load.inSnapshot(
        () -> {
          try (Scans scans = new Scans(load, survey, plan.start(), false);
              Images content = load.newImages();
              Images stock = load.newImages()) {
            return new FieldLoad(load, mode, plan, scans, content, stock).read(survey);
          }
        });
  }

  private Extraction read(Survey survey) {
    content.announce(mode, plan.words(layout), plan.replaces());
    Optional<KeyList> keys = plan.isDelta() ? readDelta() : readInit();
    boolean idle =
        plan.isDelta()
            && content.count() == 0
            && keys.equals(plan.start().keys())
            && !scans.haveNews();
    return result(idle ? plan.start() : scans.finish(keys), survey);
  }

  /** Gives the list of keys for the next load, where one is needed. */
  private Optional<KeyList> readDelta() {
    layout.deletedKeys().ifPresent(tables::readDeletions);
    Optional<KeyList> keys = plan.start().keys().filter(list -> comparison.isNeeded());
    if (layout.comparesKeys()) {
      keys = Optional.of(comparison.sendDeletes(keys, content));
    }
    layout.changedKeys().ifPresent(tables::readChanges);
    readRows();
    scans.ofOutside(false).ifPresent(this::readOutside);
    boolean respells = comparison.isNeeded() && !layout.comparesKeys() && content.count() > 0;
    return respells ? Optional.of(comparison.sendOldSpellings(keys, content)) : keys;
  }

  /** Gives the list of keys for the next load, where one is needed. */
  private Optional<KeyList> readInit() {
    // After a further init, the other parts still need what the tables of keys list.
    if (plan.startsOver()) {
      layout.deletedKeys().ifPresent(tables::readDeletions);
      layout.changedKeys().ifPresent(tables::readChanges);
    }
    Optional<KeyList> listed = Optional.empty();
    if (comparison.isNeeded()
        && mode == UpdateMode.INIT
        && plan.startsOver()
        && layout.stamps().isPresent()) {
      listed =
          Optional.of(
              comparison.listOf(rows -> deliver(scans.of(plan.added().orElseThrow(), true), rows)));
    } else {
      readRows();
    }
    if (plan.startsOver()) {
      scans.ofOutside(true).ifPresent(this::readOutside);
    }
    return comparison.isNeeded() && listed.isEmpty()
        ? Optional.of(comparison.list(plan.start().keys()))
        : listed;
  }

  private void readRows() {
    if (layout.changedKeys().isPresent()) {
      readWithoutStamps();
    } else {
      plan.start().parts().forEach(this::readPart);
      load.stockRows().ifPresent(rows -> stock.ifPresent(images -> readStockRows(images, rows)));
    }
  }

  private void readPart(Part part) {
    boolean whole = stockRidesAlong();
    if (!plan.reads(part)) {
      if (whole) {
        Scan scan = scans.lookAt(part, true);
        scan.read(row -> addToStock(scan.filter().hold(row), row));
      }
    } else if (mode == UpdateMode.INIT_WITHOUT_DATA) {
      Scan scan = whole ? scans.of(part, true) : scans.ofLatest(part);
      scan.read(
          row -> {
            scan.filter().markDelivered(row);
            addToStock(DeltaFilter.Verdict.KNOWN, row);
          });
    } else {
      deliver(scans.of(part, whole), row -> {});
    }
  }

  private void deliver(Scan scan, Consumer<Row> alsoTo) {
    DeltaFilter filter = scan.filter();
    boolean keepsHeld = plan.replaces().isPresent() && load.hasDelivered();
    scan.read(
        SourceSql.TRUE,
        layout.source().isOutbox() ? load.sql().orderBy(layout.stamps().orElseThrow()) : "",
        row -> {
          DeltaFilter.Verdict verdict = filter.offer(row);
          if (verdict == DeltaFilter.Verdict.NEW) {
            content.add(row);
          } else if (verdict == DeltaFilter.Verdict.HELD && keepsHeld) {
            content.leaveAlone(row);
          }
          addToStock(verdict, row);
          alsoTo.accept(row);
        });
  }

  private void addToStock(DeltaFilter.Verdict verdict, Row row) {
    if (stockRidesAlong()) {
      addTo(stock.orElseThrow(), verdict, row);
    }
  }

  private static void addTo(Images stock, DeltaFilter.Verdict verdict, Row row) {
    if (verdict == DeltaFilter.Verdict.HELD) {
      stock.leaveAlone(row);
    } else {
      stock.add(row);
    }
  }

  /** A whole stock is read with the delta. A few of its rows have a query of their own. */
  private boolean stockRidesAlong() {
    return stock.isPresent() && load.stockRows().isEmpty();
  }

  private void readStockRows(Images images, String rows) {
    for (Part part : plan.start().parts()) {
      Scan scan = scans.lookAt(part, true);
      scan.read(rows, "", row -> addTo(images, scan.filter().offer(row), row));
    }
  }

  private void readWithoutStamps() {
    if (mode == UpdateMode.INIT) {
      load.readMany(scans.rowsOf(plan.added().orElseThrow()), content::add);
    }
    stock.ifPresent(images -> load.read(load.inStock(scans.covered(load.sql())), images::add));
  }

  private void readOutside(Scan scan) {
    scan.read(
        row -> {
          if (plan.startsOver()) {
            scan.filter().markDelivered(row);
          } else if (scan.filter().offer(row) == DeltaFilter.Verdict.NEW) {
            content.delete(row);
          }
        });
  }

  private Extraction result(FieldPointer pointer, Survey survey) {
    Content images = content.finish(plan.replaces());
    Optional<Content> all =
        load.wantsStock()
            ? Optional.of(stock.map(rows -> rows.finish(Optional.of(Selection.ALL))).orElse(images))
            : Optional.empty();
    return load.result(
        mode, plan.words(layout), images, pointer, all, observe(layout, pointer, survey));
  }

  static Observation observe(Layout layout, FieldPointer pointer, Survey survey) {
    Stamps stamps = layout.stamps().orElseGet(() -> layout.changedKeys().orElseThrow().stamps());
    Track lowest =
        Stream.concat(
                pointer.parts().stream().flatMap(part -> part.track().stream()),
                Stream.ofNullable(pointer.sides().get(Side.CHANGED_KEYS)))
            .min(Comparator.comparingLong(Track::floor))
            .orElseThrow();
    return survey.horizon(stamps, lowest).observe(lowest);
  }
}
