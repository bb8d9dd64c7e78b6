package io.tidemark.server.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.model.definition.Login;
import io.tidemark.testing.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedDatabaseTest {
  @TempDir static Path folder;
  private static EmbeddedDatabase embedded;

  @BeforeAll
  static void start() {
    embedded = EmbeddedDatabase.start(folder.resolve("a user's data"));
  }

  @AfterAll
  static void stop() {
    embedded.close();
  }

  @Test
  void isDurableAndListensOnLoopbackOnly() {
    assertThat(
            as(embedded.owner())
                .rows(
                    """
                    SELECT current_setting('fsync'), current_setting('synchronous_commit'),
                      current_setting('listen_addresses'), current_setting('unix_socket_directories')"""))
        .containsExactly("on|on|127.0.0.1|");
  }

  @Test
  void needsThePasswordThatOnlyTheOwnerCanRead() throws IOException {
    Login guess = new Login(embedded.owner().url(), Optional.of("tidemark"), Optional.of("guess"));

    assertThatThrownBy(as(guess)::connect).hasMessageContaining("password authentication failed");
    assertThat(permissions(home().resolve("password"))).isEqualTo("rw-------");
  }

  @Test
  void runsUnprivilegedWithoutOpeningTheFoldersAbove() throws IOException {
    assertThat(Files.getAttribute(home().resolve("data/postmaster.pid"), "unix:uid"))
        .isNotEqualTo(0);
    assertThat(permissions(folder)).isEqualTo("rwx------");
  }

  @Test
  void readerSeesStoresOfAnySchemaAndNothingOfTidemarksOwn() {
    as(embedded.owner())
        .execute(
            """
            CREATE SCHEMA later; CREATE TABLE later.items AS SELECT 1 AS id;
            CREATE TABLE public.totals AS SELECT 2 AS id; CREATE TABLE tidemark.journal (id int)""");
    TestDatabase reader = as(embedded.reader());

    assertThat(reader.rows("TABLE later.items UNION ALL TABLE totals")).containsExactly("1", "2");
    for (String forbidden :
        List.of(
            "TABLE tidemark.journal",
            "TABLE pg_stats",
            "DELETE FROM later.items",
            "CREATE TABLE mine ()")) {
      assertThatThrownBy(() -> reader.execute("BEGIN READ WRITE; " + forbidden))
          .rootCause()
          .hasMessageContaining("permission denied");
    }
  }

  @Test
  void startsOnItsOldPortPastAPidFileThatNamesAnotherProcess() throws IOException {
    Login before = embedded.owner();
    as(before).execute("CREATE TABLE kept AS SELECT 7");
    embedded.close();
    Files.writeString(home().resolve("data/postmaster.pid"), ProcessHandle.current().pid() + "\n");

    start();

    assertThat(as(before).rows("TABLE kept")).containsExactly("7");
  }

  @Test
  void movesToAnotherPortWhenItsOwnIsTaken() throws IOException {
    int port = Integer.parseInt(Files.readString(home().resolve("port")).strip());
    embedded.close();

    try (ServerSocket other = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      start();
      assertThat(as(embedded.owner()).rows("SHOW port"))
          .hasSize(1)
          .doesNotContain("" + other.getLocalPort());
    }
  }

  private static Path home() {
    return folder.resolve("a user's data/postgres");
  }

  private static String permissions(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }

  private static TestDatabase as(Login login) {
    return new TestDatabase(
        login.url() + "?user=" + login.user().get() + "&password=" + login.password().get());
  }
}
