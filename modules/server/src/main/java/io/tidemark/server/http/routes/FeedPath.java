package io.tidemark.server.http.routes;

/** The start of the paths that sources and stores have alike. */
enum FeedPath {
  SOURCE("/v1/sources/{source}", "Source"),
  STORE("/v1/stores/{store}", "Store");

  final String path;

  /** For the names of operations. */
  final String noun;

  FeedPath(String path, String noun) {
    this.path = path;
    this.noun = noun;
  }
}
