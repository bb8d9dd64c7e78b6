package io.tidemark.extract.discover;

import java.util.Locale;
import java.util.regex.Pattern;

/** What columns' names suggest. Case and underscores do not count. */
final class Hints {
  private static final String BEFORE =
      "(row|record|rec|sys|system|db|date|dt|time|ts|gmt|utc)?(last)?";
  private static final String AFTER =
      "(at|on)?(date|dt|time|datetime|dttm|ts|timestamp|stamp)?(utc|gmt)?";

  // Whole names only: password_changed_at moves with one kind of update, and not with all.
  private static final Pattern CHANGED =
      Pattern.compile(
          BEFORE
              + "(changed?|updated?|upd|modified|modify|modification|mod|edited)"
              + AFTER
              + "|mtime|writedate");
  private static final Pattern CREATED =
      Pattern.compile(
          BEFORE + "(created?|creation|inserted|insert|added)" + AFTER + "|erdat|cpudt");
  private static final Pattern DELETED = Pattern.compile("(is)?(deleted|removed)(at|on|flag)?");
  private static final Pattern IDENTIFIER =
      Pattern.compile("(?i:.*(id|key|number|code)|(.*[^a-z])?(no|nr|num))|.*[a-z]No");
  private static final Pattern MEASURE =
      Pattern.compile(
          ".*(amount|amt|quantity|qty|total|revenue|cost|sales|balance|hours|units|(?<!ac)count|netwr|dmbtr|wrbtr|menge)");
  private static final Pattern RATIO =
      Pattern.compile(
          ".*(rate|ratio|price|percent|percentage|pct|factor|score|latitude|longitude|version|year|month|period)|lat|lon|lng");

  private Hints() {}

  static boolean isChangeStamp(String name) {
    return CHANGED.matcher(plain(name)).matches();
  }

  static boolean isCreationStamp(String name) {
    return CREATED.matcher(plain(name)).matches();
  }

  static boolean isDeletionFlag(String name) {
    return DELETED.matcher(plain(name)).matches();
  }

  static boolean isIdentifier(String name) {
    return IDENTIFIER.matcher(name).matches();
  }

  /** Whether a number is likely to be worth summing. {@code decimal} says that it has decimals. */
  static boolean isFigure(String name, boolean decimal) {
    return MEASURE.matcher(plain(name)).matches()
        || (decimal && !isIdentifier(name) && !RATIO.matcher(plain(name)).matches());
  }

  private static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[_ -]", "");
  }
}
