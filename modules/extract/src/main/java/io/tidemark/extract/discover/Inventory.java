package io.tidemark.extract.discover;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import io.tidemark.extract.Cancellation;
import io.tidemark.extract.database.Dialect;
import io.tidemark.extract.database.Session;
import io.tidemark.extract.database.SourceDatabase;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.row.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The tables of a database that a pattern chose.
 *
 * @param user who is connected
 * @param deletedKeys the table that {@link DeletesDdl} made, for each table that has one
 * @param notes on what was left out
 */
record Inventory(
    Dialect dialect,
    String user,
    List<Table> tables,
    Map<Listing.Entry, Listing.Entry> deletedKeys,
    List<String> notes) {
  static Inventory of(SourceDatabase database, Optional<String> pattern) {
    List<Listing.Entry> all =
        ask(
            database,
            "list the tables",
            session ->
                session.inspect(
                    connection -> new Listing(connection, session.dialect()).entries()));
    Map<Listing.Entry, Listing.Entry> deletedKeys = deletedKeys(all);
    Set<Listing.Entry> helpers = Set.copyOf(deletedKeys.values());
    Predicate<Listing.Entry> chosen =
        pattern.map(Inventory::matcher).orElse(entry -> !entry.onRequest());
    List<Table> tables = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    for (Listing.Entry entry :
        all.stream().filter(chosen.and(one -> !helpers.contains(one))).toList()) {
      try {
        tables.add(ask(database, "read it", session -> Table.describe(session, entry)));
      } catch (TidemarkException e) {
        if (e.problem().code().retriable()) {
          throw e;
        }
        notes.add(entry.written() + " is left out: " + e.problem().cause());
      }
    }
    if (tables.isEmpty()) {
      throw nothingFound(pattern, all, notes);
    } else if (pattern.isEmpty() && all.stream().anyMatch(Listing.Entry::onRequest)) {
      notes.add(
          "Views, partitions and other databases' tables are left out. A pattern, such as \"*\", brings them in.");
    }
    return ask(
        database,
        "name the user",
        session ->
            new Inventory(
                session.dialect(),
                session.inspect(
                    connection -> Objects.toString(connection.getMetaData().getUserName(), "")),
                tables,
                deletedKeys,
                notes));
  }

  // A session for each question, since a failure ends its session.
  private static <T> T ask(SourceDatabase database, String doing, Function<Session, T> question) {
    return database.withSession(doing, new Cancellation(), question);
  }

  private static Map<Listing.Entry, Listing.Entry> deletedKeys(List<Listing.Entry> all) {
    Map<List<String>, Listing.Entry> byName = new HashMap<>();
    all.forEach(entry -> byName.put(List.of(entry.schema(), entry.name()), entry));
    Map<Listing.Entry, Listing.Entry> found = new HashMap<>();
    for (Listing.Entry entry : all) {
      Optional.ofNullable(byName.get(List.of(entry.schema(), DeletesDdl.tableFor(entry.name()))))
          .ifPresent(keys -> found.put(entry, keys));
    }
    return found;
  }

  private static TidemarkException nothingFound(
      Optional<String> pattern, List<Listing.Entry> all, List<String> notes) {
    if (!notes.isEmpty()) {
      return ErrorCode.INVALID.because(
          notes.get(0), "Grant SELECT to this user, or choose other tables.");
    }
    return ErrorCode.INVALID.because(
        pattern
            .map(text -> "No table matches \"" + text + "\".")
            .orElse("The database shows this user no table."),
        all.isEmpty()
            ? "Check the database and the user in the URL."
            : Names.suggestion(
                pattern.orElse(""), all.stream().map(Listing.Entry::written).toList()));
  }

  private static Predicate<Listing.Entry> matcher(String pattern) {
    Predicate<String> matches =
        Pattern.compile(
                Stream.concat(
                        Stream.of(pattern), Splitter.on(',').trimResults().splitToStream(pattern))
                    .map(
                        one ->
                            Pattern.quote(one)
                                .replaceAll("[*%]+", "\\\\E.*\\\\Q")
                                .replace("?", "\\E.\\Q"))
                    .collect(joining("|")),
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL)
            .asMatchPredicate();
    return entry ->
        Stream.of(entry.name(), entry.schema() + "." + entry.name(), entry.written())
            .anyMatch(matches);
  }
}
