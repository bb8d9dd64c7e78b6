package io.tidemark.postgres;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The account that PostgreSQL runs as: the caller's own or, since PostgreSQL refuses root, the
 * unprivileged user "nobody".
 */
public final class Account {
  private static final int NOBODY = 65534;
  private static final boolean ROOT = isRoot(new UnixSystem());

  private Account() {}

  public static boolean callerIsRoot() {
    return ROOT;
  }

  /** Gives a folder to the account. */
  static void own(Path folder) throws IOException {
    if (ROOT) {
      Files.setAttribute(folder, "unix:uid", NOBODY);
    }
  }

  /** What goes before a command to run it as the account. */
  static List<String> prefix() {
    return ROOT
        ? List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups")
        : List.of();
  }

  /**
   * How a program that was started in {@code folder} names it. "nobody" may be unable to enter the
   * folders above, such as /root, and this link leads past them.
   */
  static String workingFolder(Path folder) {
    return ROOT ? "/proc/self/cwd" : folder.toAbsolutePath().toString();
  }

  // Java 17 also reports 0 for a user that has no name, as is common in containers.
  private static boolean isRoot(UnixSystem system) {
    return system.getUid() == 0 && system.getUsername() != null;
  }
}
