package io.tidemark.server.embedded;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.primitives.Ints;
import io.tidemark.model.definition.Login;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.postgres.BundledPostgres;
import io.tidemark.postgres.Folders;
import io.tidemark.postgres.Loopback;
import io.tidemark.postgres.PostgresServer;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The PostgreSQL that a node runs for itself, under {@code postgres} in its data folder. */
public final class EmbeddedDatabase implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(EmbeddedDatabase.class);
  // Given at each start, where no configuration file can override them.
  private static final List<String> DURABLE =
      List.of("fsync=on", "synchronous_commit=on", "full_page_writes=on");

  private final FileChannel lock;
  private final PostgresServer server;
  private final String ownerPassword;
  private final String readerPassword;
  private final int port;

  /** Makes the database at first use, and recovers it after a crash. */
  public static EmbeddedDatabase start(Path data) {
    Path home = data.toAbsolutePath().resolve("postgres");
    try {
      Folders.createPrivate(home);
      // The system frees this lock when its process dies, however that happens.
      FileChannel lock = FileChannel.open(home.resolve("lock"), CREATE, WRITE);
      try {
        if (lock.tryLock() == null) {
          throw ErrorCode.REFUSED.because(
              "Another Tidemark node is using the data folder " + data.toAbsolutePath() + ".",
              "Send commands to that node, stop it, or choose another folder with --data.");
        }
        return new EmbeddedDatabase(home, lock);
      } catch (IOException | RuntimeException e) {
        lock.close();
        throw e;
      }
    } catch (IOException e) {
      throw ErrorCode.UNAVAILABLE.because(
          "Could not start the embedded PostgreSQL in " + home + ": " + DataFolder.describe(e),
          "Mend that, choose another folder with --data, or use your own PostgreSQL with --db.",
          e);
    }
  }

  private EmbeddedDatabase(Path home, FileChannel lock) throws IOException {
    this.lock = lock;
    server = new PostgresServer(BundledPostgres.unpack(home), home.resolve("data"));
    ownerPassword = DataFolder.secret(home.resolve("password"));
    readerPassword = DataFolder.secret(home.resolve("reader-password"));
    if (!Files.exists(server.data())) {
      LOG.info("Creating the embedded PostgreSQL in {}", home);
      FirstStart.create(server, ownerPassword, readerPassword);
    }
    // A server that outlived its node still holds the port.
    server.stop();
    port = keepPort(home.resolve("port"));
    server.start(port, DURABLE);
  }

  /** The node's own login. */
  public Login owner() {
    return login("tidemark", ownerPassword);
  }

  /** Reads every schema but {@code tidemark}, and writes nothing. */
  public Login reader() {
    return login("reader", readerPassword);
  }

  @Override
  public void close() {
    try (lock) {
      server.stop();
    } catch (IOException e) {
      LOG.warn("Could not stop the embedded PostgreSQL: {}", e.getMessage());
    }
  }

  private Login login(String user, String password) {
    String url = "jdbc:postgresql://" + Loopback.ADDRESS + ":" + port + "/tidemark";
    return new Login(url, Optional.of(user), Optional.of(password));
  }

  /** Users give the port to their tools, so it changes only when another program has taken it. */
  private static int keepPort(Path file) throws IOException {
    Integer last = Files.exists(file) ? Ints.tryParse(Files.readString(file).strip()) : null;
    int port = Loopback.freePort(Objects.requireNonNullElse(last, 0));
    if (last != null && last != port) {
      LOG.warn("Port {} is taken, so the embedded PostgreSQL moves to port {}", last, port);
    }
    Files.writeString(file, port + "\n");
    return port;
  }
}
