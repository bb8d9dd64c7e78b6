package io.tidemark.cli.command;

import com.google.common.collect.Lists;
import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Invocation;
import java.util.List;

/** The options that choose a page of a long list. */
final class Paging {
  static final Argument LIMIT = Argument.option("--limit", "N", "At most this many. Default: 100");
  static final Argument BEFORE = Argument.option("--before", "N", "Only those with lower numbers.");

  /** A list as the API gives it. */
  interface NewestFirst<T> {
    List<T> read(long before, long limit);
  }

  private Paging() {}

  static long limit(Invocation invocation) {
    return invocation.number(LIMIT).orElse(100L);
  }

  /** The page, with its newest entry last, where a terminal's reader looks. */
  static <T> List<T> oldestFirst(Invocation invocation, NewestFirst<T> list) {
    long before = invocation.number(BEFORE).orElse(Long.MAX_VALUE);
    return Lists.reverse(list.read(before, limit(invocation)));
  }
}
