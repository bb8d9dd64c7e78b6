package io.tidemark.model.definition;

import java.util.Locale;

/** Names something that has a queue: a source, or a store with its change log. */
public record FeedName(Kind kind, String name) {
  public enum Kind {
    SOURCE,
    STORE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static FeedName source(String name) {
    return new FeedName(Kind.SOURCE, name);
  }

  public static FeedName store(String name) {
    return new FeedName(Kind.STORE, name);
  }

  public boolean isSource() {
    return kind == Kind.SOURCE;
  }

  @Override
  public String toString() {
    return kind + " \"" + name + "\"";
  }
}
