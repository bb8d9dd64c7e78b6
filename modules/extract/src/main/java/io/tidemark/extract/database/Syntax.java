package io.tidemark.extract.database;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Enough of a database's SQL to tell code from strings, quoted names and comments.
 *
 * @param opener matches the start of a string or quoted name
 * @param quoted matches a whole string or quoted name
 */
public record Syntax(Pattern opener, Pattern quoted, Pattern lineComment, Block block) {
  /** How a comment in slashes and stars is read. */
  enum Block {
    PLAIN("/\\*"),
    NESTED("/\\*"),
    /** With an exclamation mark, it holds code. */
    EXECUTABLE("/\\*(?!M?!)");

    private final Pattern start;

    Block(String start) {
      this.start = Pattern.compile(start);
    }
  }

  private static final String PLAIN = "'[^']*+'|\"[^\"]*+\"";
  private static final String LETTER = "A-Za-z_\\P{ASCII}";
  private static final String DOLLARS = "\\$(?:[" + LETTER + "][0-9" + LETTER + "]*+)?\\$";
  private static final Pattern WORD = Pattern.compile("[" + LETTER + "][0-9$" + LETTER + "]*+");

  // A string goes on, with its escapes, in a quote that follows on a later line.
  private static final String ESCAPED =
      "[eE]'(?:[^'\\\\]++|\\\\.|''|'[ \\t\\f]*+(?:--[^\\n\\r]*+)?[\\n\\r](?:\\s++|--[^\\n\\r]*+)*+')*+'";

  public static final Syntax POSTGRES =
      of(
          "[eE]?'|\"|" + DOLLARS,
          ESCAPED + "|" + PLAIN + "|(" + DOLLARS + ").*?\\1",
          "--[^\\n\\r]*+",
          Block.NESTED);

  public static final Syntax SQLITE =
      of("['\"`\\[]", PLAIN + "|`[^`]*+`|\\[[^]]*+]", "--[^\\n]*+", Block.PLAIN);

  /** The standard's, with the quotes and comments that H2 adds. */
  public static final Syntax STANDARD =
      of(
          "['\"`]|\\$\\$",
          PLAIN + "|`[^`]*+`|\\$\\$.*?\\$\\$",
          "(?:--|//)[^\\n\\r]*+",
          Block.NESTED);

  public static Syntax ofMariaDb(String sqlMode) {
    String escaped = "%1$s(?:[^%1$s\\\\]++|\\\\.)*+%1$s|";
    String strings =
        sqlMode.contains("NO_BACKSLASH_ESCAPES")
            ? PLAIN + "|"
            : escaped.formatted("'")
                + (sqlMode.contains("ANSI_QUOTES") ? "\"[^\"]*+\"|" : escaped.formatted("\""));
    return of("['\"`]", strings + "`[^`]*+`", "(?:#|--(?=\\s|\\z))[^\\n]*+", Block.EXECUTABLE);
  }

  private static Syntax of(String opener, String quoted, String lineComment, Block block) {
    return new Syntax(
        Pattern.compile(opener),
        Pattern.compile(quoted, Pattern.DOTALL),
        Pattern.compile(lineComment),
        block);
  }

  /**
   * The query less its closing semicolon. Refuses text that would not stay within the parentheses
   * that it is put into.
   */
  String oneQuery(String sql) {
    int end = sql.length();
    int depth = 0;
    int at = 0;
    while (at < sql.length()) {
      int afterComment = afterComment(sql, at);
      char next = sql.charAt(at);
      if (afterComment > at || Character.isWhitespace(next)) {
        at = Math.max(afterComment, at + 1);
      } else if (next == ';') {
        end = Math.min(end, at++);
      } else if (end < at) {
        throw refusal("has more than one statement");
      } else {
        depth += next == '(' ? 1 : next == ')' ? -1 : 0;
        if (depth < 0) {
          throw refusal("closes a parenthesis that it has not opened");
        }
        at = afterToken(sql, at);
      }
    }
    if (depth > 0) {
      throw refusal("leaves a parenthesis open");
    }
    return sql.substring(0, end);
  }

  private int afterToken(String sql, int at) {
    if (after(opener, sql, at) == at) {
      return Math.max(at + 1, after(WORD, sql, at));
    }
    int end = after(quoted, sql, at);
    if (end == at) {
      throw refusal("leaves a quote open");
    }
    return end;
  }

  private int afterComment(String sql, int start) {
    if (after(block.start, sql, start) == start) {
      return after(lineComment, sql, start);
    }
    int depth = 1;
    int at = start + 2;
    while (depth > 0) {
      if (at >= sql.length()) {
        throw refusal("leaves a comment open");
      }
      int change =
          sql.startsWith("*/", at) ? -1 : block == Block.NESTED && sql.startsWith("/*", at) ? 1 : 0;
      depth += change;
      at += change == 0 ? 1 : 2;
    }
    return at;
  }

  private static int after(Pattern pattern, String sql, int at) {
    Matcher matcher = pattern.matcher(sql).region(at, sql.length());
    return matcher.lookingAt() ? matcher.end() : at;
  }

  private static TidemarkException refusal(String fault) {
    return ErrorCode.INVALID.because("The query " + fault + ".", "Write one whole SELECT.");
  }
}
