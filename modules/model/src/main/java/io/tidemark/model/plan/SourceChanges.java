package io.tidemark.model.plan;

import com.google.common.collect.Sets;
import io.tidemark.model.definition.Deletes;
import io.tidemark.model.definition.Delta;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.row.RecordMode;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells the changes that a source can take as it runs from those that need a rebuild. */
final class SourceChanges {
  private SourceChanges() {}

  static Optional<Breach> breaking(SourceDefinition before, SourceDefinition after) {
    return origin(before.origin(), after.origin())
        .or(() -> delta(before.delta(), after.delta()))
        .or(
            () ->
                Breach.when(
                    !before.select().equals(after.select()), "select", "changes its select"))
        .or(() -> images(before, after))
        .or(() -> deletes(before.deletes(), after.deletes()))
        .or(() -> Breach.ifDiffers(modeField(before), modeField(after), "mode_field"))
        .or(
            () ->
                Breach.when(
                    before.plainSigns() != after.plainSigns(), "signs", "changes its signs"));
  }

  private static Optional<Breach> origin(Origin before, Origin after) {
    if (before instanceof Origin.Table old && after instanceof Origin.Table next) {
      return Breach.ifDiffers(old.table(), next.table(), "table");
    } else if (before instanceof Origin.Query old && after instanceof Origin.Query next) {
      return Breach.when(!old.sql().equals(next.sql()), "query", "changes its query");
    }
    return Breach.when(
        !before.getClass().equals(after.getClass()), "", "changes where its rows come from");
  }

  private static Optional<Breach> delta(Delta before, Delta after) {
    if (before instanceof Delta.ByField old && after instanceof Delta.ByField next) {
      return Breach.when(
              !folded(old.fields()).equals(folded(next.fields())),
              "delta",
              "changes its delta field from " + old.fields() + " to " + next.fields())
          .or(
              () ->
                  Breach.when(
                      !old.type().equals(next.type())
                          || !old.zone().equals(next.zone())
                          || !old.changeTable().equals(next.changeTable()),
                      "delta",
                      "changes the type, zone or change table of its delta field"));
    } else if (before instanceof Delta.Replace old && after instanceof Delta.Replace next) {
      return Breach.when(
          !fields(old).equals(fields(next)), "delta", "changes the fields that it replaces by");
    }
    return Breach.when(
        !before.getClass().equals(after.getClass()), "delta", "changes its delta method");
  }

  // What was delivered stays right when deletes come or go, or a sender declares further modes.
  private static Optional<Breach> images(SourceDefinition before, SourceDefinition after) {
    Set<RecordMode> deletes = Set.of(RecordMode.DELETE);
    boolean same =
        Sets.difference(before.images(), deletes).equals(Sets.difference(after.images(), deletes));
    boolean more = after.modeField().isPresent() && after.images().containsAll(before.images());
    return (same || more) && before.insertsOnly() == after.insertsOnly()
        ? Optional.empty()
        : Breach.ifDiffers(before.images(), after.images(), "images");
  }

  // A flag decides which rows were delivered, and a table of keys has a floor of its own.
  private static Optional<Breach> deletes(Optional<Deletes> before, Optional<Deletes> after) {
    boolean flag =
        Stream.concat(before.stream(), after.stream()).anyMatch(Deletes.Flag.class::isInstance);
    boolean tables =
        Stream.of(before, after)
            .allMatch(deletes -> deletes.filter(Deletes.KeyTable.class::isInstance).isPresent());
    return Breach.when(
        (flag || tables) && !before.equals(after), "deletes", "changes how it finds deletes");
  }

  private static Set<String> fields(Delta.Replace replace) {
    return Set.copyOf(folded(replace.fields()));
  }

  private static List<String> modeField(SourceDefinition source) {
    return folded(source.modeField().stream().toList());
  }

  private static List<String> folded(Collection<String> names) {
    return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
  }
}
