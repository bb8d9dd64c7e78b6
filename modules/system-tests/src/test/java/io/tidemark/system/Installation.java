package io.tidemark.system;

import io.tidemark.postgres.Folders;
import io.tidemark.testing.process.Launcher;
import io.tidemark.testing.process.Processes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The package that this build has made, unpacked. */
public record Installation(Path home) {
  static final Path CHECKOUT = Path.of(System.getProperty("tidemark.checkout")).normalize();
  static final String VERSION = System.getProperty("tidemark.version");
  public static final String TOKEN = "system-tests-0123456789abcdef0123456789";
  private static Installation shared;

  /** One for all tests, so that its class archives are made once. */
  public static synchronized Installation shared() {
    if (shared == null) {
      shared = unpack(Path.of("target/installed").toAbsolutePath());
    }
    return shared;
  }

  static Installation unpack(Path folder) {
    String name = "tidemark-" + VERSION;
    try {
      Folders.delete(folder.resolve(name));
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Path archive = CHECKOUT.resolve("modules/cli/target/" + name + ".tar.gz");
    Processes.succeed("tar", "-xzf", archive.toString(), "-C", folder.toString());
    return new Installation(folder.resolve(name));
  }

  /** Its nodes make their own tokens. Those of a cluster need {@link #TOKEN}. */
  public Launcher launcher(Path workingFolder) {
    return new Launcher(home.resolve("bin/tidemark"), workingFolder);
  }

  String example() {
    return home.resolve("examples/costs/tidemark.yaml").toString();
  }
}
