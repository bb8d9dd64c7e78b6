package io.tidemark.extract.discover;

import static java.util.stream.Collectors.joining;

import io.tidemark.model.configuration.StoreTables;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.row.PostgresSql;
import java.util.List;

/** The store that keeps one source's rows. */
record StoreProposal(StoreKind kind, List<String> fields, List<String> figures) {
  private static final int MOST_KEY_FIELDS = 32;

  /**
   * Rows with no key go into a mart where it can group by all their fields, since a load replaces a
   * mart's rows. {@code groupable} says whether an index could hold the values.
   */
  static StoreProposal of(
      boolean keyed, boolean groupable, List<String> fields, List<String> figures) {
    if (keyed) {
      return new StoreProposal(StoreKind.STANDARD, fields, figures);
    }
    List<String> summed = figures.size() == fields.size() ? List.of() : figures;
    return groupable && fields.size() - summed.size() <= MOST_KEY_FIELDS
        ? new StoreProposal(StoreKind.MART, fields, summed)
        : new StoreProposal(StoreKind.STAGING, fields, figures);
  }

  int longestName() {
    return PostgresSql.MAX_NAME_BYTES
        - (kind == StoreKind.STAGING ? StoreTables.INBOUND.length() : 0);
  }

  void writeFigures(YamlText yaml) {
    if (!figures.isEmpty()) {
      yaml.line(
          2, "figures: " + YamlText.list(figures), "A guess: the numbers that are worth summing.");
    }
  }

  void write(YamlText yaml, String name) {
    yaml.line(1, YamlText.value(name) + ":");
    if (kind == StoreKind.MART) {
      yaml.comment(
              2,
              "The source has no key. Rows that differ only in their figures become one row, with")
          .comment(2, "the figures summed and their number in _rows. With a key, remove \"kind\".")
          .line(2, "kind: mart");
    } else if (kind == StoreKind.STAGING) {
      yaml.comment(
              2,
              "The source has no key, so each load appends all that it reads to "
                  + name
                  + StoreTables.INBOUND
                  + ",")
          .comment(2, "under its request number. With a key, remove \"kind\" and \"activate\".")
          .line(2, "kind: staging")
          .line(2, "activate: false");
    }
    Naming naming = new Naming();
    fields.forEach(naming::claim);
    String renamed =
        fields.stream()
            .filter(field -> StoreTables.hasColumn(kind, field))
            .map(
                field ->
                    naming.choose(PostgresSql.MAX_NAME_BYTES, "source_" + field) + ": " + field)
            .collect(joining(", "));
    String from = "from: {source: " + YamlText.value(name);
    if (renamed.isEmpty()) {
      yaml.line(2, from + "}");
    } else {
      yaml.line(
          2, from + ", map: {" + renamed + "}}", "The store's table needs these names itself.");
    }
  }
}
