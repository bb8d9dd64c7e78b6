package io.tidemark.cli.command;

import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.client.api.Outline;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.row.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Reads {@code [source|store] NAME}. A source and a store often share a name. */
final class FeedChoice {
  static final Argument FEED =
      Argument.positional("NAME", "A name, or to be exact \"source NAME\" or \"store NAME\".")
          .repeated();

  private FeedChoice() {}

  /** The source of that name if there is one, and otherwise the store. */
  static FeedName preferringSource(Invocation invocation) {
    return candidates(invocation).get(0);
  }

  /** What the words may mean: one or two, the source first. */
  static List<FeedName> candidates(Invocation invocation) {
    List<String> words = invocation.all(FEED);
    for (FeedName.Kind kind : FeedName.Kind.values()) {
      if (words.size() == 2 && words.get(0).equals(kind.toString())) {
        return List.of(new FeedName(kind, words.get(1)));
      }
    }
    if (words.size() != 1) {
      throw invocation.wrong("Give one name, with \"source\" or \"store\" before it if you like.");
    }
    Outline outline = invocation.client().outline();
    List<FeedName> all = new ArrayList<>();
    outline.sources().forEach(source -> all.add(FeedName.source(source.name())));
    outline.stores().forEach(store -> all.add(FeedName.store(store.name())));
    List<FeedName> found = all.stream().filter(feed -> feed.name().equals(words.get(0))).toList();
    if (found.isEmpty()) {
      throw unknown(words.get(0), all.stream().map(FeedName::name).toList());
    }
    return found;
  }

  static TidemarkException unknown(String name, Collection<String> known) {
    return ErrorCode.NOT_FOUND.because(
        "There is no source or store \"" + name + "\".", Names.suggestion(name, known));
  }
}
