package io.tidemark.model.plan;

import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.definition.Deletes;
import io.tidemark.model.definition.Delta;
import io.tidemark.model.definition.FieldValue;
import io.tidemark.model.definition.Serialization;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.row.Names;
import io.tidemark.model.row.RecordMode;
import java.util.Set;

/** Refuses a feed whose images would give a store wrong numbers. */
record FeedRules(Store store, Feed feed, Supply supply) {
  void check() {
    if (!store.definition().activates()) {
      return;
    }
    if (store.counts()) {
      checkCanSum();
    }
    if (!isMart() && (!store.counts() || !store.summed().equals(store.shape().figures()))) {
      checkCanOverwrite();
    }
    if (supply.sendsDeletes()) {
      checkDeletesFindTheirRow();
    }
    if (supply.images().stream().anyMatch(RecordMode::reversesSigns)) {
      checkFiguresAreReversed();
    }
    supply.source().ifPresent(this::checkCanReplace);
  }

  private void checkCanSum() {
    Set<RecordMode> images = supply.images();
    boolean adds = isMart() || store.summed().stream().anyMatch(feed.values()::containsKey);
    if (adds
        && images.contains(RecordMode.AFTER)
        && !images.contains(RecordMode.BEFORE)
        && !supply.isReplaced()) {
      throw refuse(
          "would count changed rows twice: %s sends after-images and no before-images.",
          throughStandardStore()
              + "\nIf its rows are only ever inserted, say so in the source: images: [new]");
    } else if (supply.sendsDeletes()) {
      throw refuse(
          "cannot take deleted rows out of its sums: %s sends delete images, which carry no figures.",
          throughStandardStore());
    }
  }

  private void checkCanOverwrite() {
    if (supply.images().contains(RecordMode.ADDITIVE)) {
      throw refuse(
          "would overwrite figures with differences: %s sends additive images.",
          "Use rule: sum for all figures, or kind: mart.");
    } else if (supply.source().filter(s -> s.serialization() == Serialization.NONE).isPresent()) {
      throw refuse(
          "overwrites, so it needs images in order, and %s has serialization: none.",
          "Use serialization: package or request, or rule: sum.");
    }
  }

  private void checkDeletesFindTheirRow() {
    for (String field : store.shape().key()) {
      if (feed.values().get(field) instanceof FieldValue.Field from
          && !supply.shape().key().contains(from.name())) {
        throw refuse(
            "has \"%2$s\" in its key, but the delete images of %1$s carry only that source's key.",
            "Give both the same key. Or put a standard store with the source's key in between.",
            field);
      }
    }
  }

  private void checkFiguresAreReversed() {
    for (String figure : store.shape().figures()) {
      FieldValue value = feed.values().get(figure);
      boolean reversed =
          value instanceof FieldValue.Constant constant
              ? constant.value().filter(number -> Double.parseDouble(number) != 0).isEmpty()
              : !(value instanceof FieldValue.Field from)
                  || supply.shape().figures().contains(from.name());
      if (!reversed) {
        throw refuse(
            "has the figure \"%2$s\", which is none in %1$s, so its sign would not be reversed.",
            "Name it in the figures of every source that fills it.", figure);
      }
    }
  }

  private void checkCanReplace(SourceDefinition source) {
    boolean compares = source.deletes().filter(Deletes.Compare.class::isInstance).isPresent();
    if ((source.isReplaced() || compares) && feed.share().isEmpty()) {
      throw refuse(
          "cannot tell the rows of %s from those of its other feeds, and each load "
              + (compares ? "compares" : "replaces")
              + " them.",
          "Keep the feeds apart on a key field: where: {vtype: plan}, or map: {vtype: {value:"
              + " plan}}, with another value for each.");
    }
    if (source.delta() instanceof Delta.Replace replace) {
      replace.fields().forEach(this::checkKeeps);
    }
  }

  private void checkKeeps(String replaced) {
    if (Names.match(replaced, supply.shape().names())
        .flatMap(field -> store.selectable(feed, field))
        .isEmpty()) {
      throw refuse(
          "lacks \"%2$s\"" + (isMart() ? " in its key" : "") + ", by which %1$s replaces rows.",
          isMart() ? "Add it to the key. " + throughStandardStore() : "Let the feed deliver it.",
          replaced);
    }
  }

  private String throughStandardStore() {
    return "Feed it from a standard store: from: {store: NAME}, where NAME has from: {source: "
        + supply.name().name()
        + "}";
  }

  private boolean isMart() {
    return store.kind() == StoreKind.MART;
  }

  private TidemarkException refuse(String cause, String remedy) {
    return refuse(cause, remedy, "");
  }

  /** {@code cause} is a format for the feed's name and a field's, and follows the store's name. */
  private TidemarkException refuse(String cause, String remedy, String field) {
    return supply
        .place()
        .refuse(store.definition().title() + " " + cause.formatted(supply.name(), field), remedy);
  }
}
