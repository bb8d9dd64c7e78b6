package io.tidemark.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.Resources;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import org.tukaani.xz.XZInputStream;

/** The PostgreSQL that comes with Tidemark, built for the platform that Tidemark was built on. */
public final class BundledPostgres {
  // The server's account must reach the programs by their real path, which root's folders forbid.
  private static final Path ROOTS_CACHE = Path.of("/var/cache/tidemark");

  private BundledPostgres() {}

  /** Unpacks the programs into {@code cache} unless they are there. Root has a cache of its own. */
  public static Programs unpack(Path cache) throws IOException {
    String version =
        Resources.toString(Resources.getResource(BundledPostgres.class, "version"), UTF_8).strip();
    Path home = (Account.callerIsRoot() ? ROOTS_CACHE : cache).resolve("postgresql-" + version);
    if (!Files.exists(home)) {
      unpackTo(home.toAbsolutePath());
    }
    return new Programs(home.resolve("bin"));
  }

  private static void unpackTo(Path home) throws IOException {
    Path cache = Files.createDirectories(requireNonNull(home.getParent()));
    if (Account.callerIsRoot()) {
      Folders.openToAll(cache);
    }
    Path partial = Files.createTempDirectory(cache, "unpacking");
    try (InputStream tar = new XZInputStream(new BufferedInputStream(archive().openStream()))) {
      Programs.complete(
          "tar", new ProcessBuilder("tar", "-xopf", "-").directory(partial.toFile()), tar);
      Folders.openToAll(partial);
      if (!partial.toFile().renameTo(home.toFile()) && !Files.exists(home)) {
        throw new IOException("cannot create " + home);
      }
    } finally {
      Folders.delete(partial);
    }
  }

  private static URL archive() throws IOException {
    String system = System.getProperty("os.name").startsWith("Mac") ? "darwin" : "linux";
    String processor = System.getProperty("os.arch").equals("aarch64") ? "arm_64" : "x86_64";
    URL archive =
        BundledPostgres.class.getResource("/postgres-" + system + "-" + processor + ".txz");
    if (archive == null) {
      throw new IOException("this build has no PostgreSQL for " + system + " on " + processor);
    }
    return archive;
  }
}
