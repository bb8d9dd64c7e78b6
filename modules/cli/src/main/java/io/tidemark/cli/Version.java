package io.tidemark.cli;

import java.util.Objects;

/** The version that the build wrote down. */
final class Version {
  private Version() {}

  static String current() {
    return Objects.requireNonNullElse(
        Version.class.getPackage().getImplementationVersion(), "(not packaged)");
  }
}
