package io.tidemark.cli.syntax;

import java.util.List;

/** The options that every command takes. */
public final class Syntax {
  public static final Argument URL =
      Argument.option("--url", "URL", "Any node (TIDEMARK_URL). Default: http://127.0.0.1:7480");
  public static final Argument TOKEN =
      Argument.option("--token", "TOKEN", "The token (TIDEMARK_TOKEN). Default: the data folder's");
  public static final Argument DATA =
      Argument.option("--data", "DIR", "The node's data folder. Default: .tidemark");
  public static final Argument CA_CERT =
      Argument.option("--ca-cert", "FILE", "The authority to trust for HTTPS (TIDEMARK_CA_CERT).");
  public static final Argument JSON = Argument.flag("--json", "Print JSON.");
  public static final List<Argument> COMMON = List.of(URL, TOKEN, DATA, CA_CERT, JSON);

  private Syntax() {}

  public static boolean isCommonWithValue(String word) {
    for (Argument option : COMMON) {
      if (option.name().equals(word)) {
        return !option.label().isEmpty();
      }
    }
    return false;
  }
}
