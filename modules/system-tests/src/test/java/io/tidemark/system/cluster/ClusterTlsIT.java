package io.tidemark.system.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.system.Installation;
import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import io.tidemark.testing.process.Launcher;
import io.tidemark.testing.process.NodeProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterTlsIT {
  @TempDir Path folder;
  private final TestDatabase database = TestPostgres.shared().newDatabase();

  @Test
  void onlyNodesOfOneAuthorityJoin() throws IOException {
    Launcher launcher = Nodes.launcher(folder);
    launcher.succeed("cluster", "certificates", "ours");
    launcher.succeed("cluster", "certificates", "theirs");
    assertThat(launcher.run("cluster", "certificates", "ours").err()).contains("already");
    assertThat(Files.getPosixFilePermissions(folder.resolve("ours/tls.key")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(folder.resolve("ours").toFile().list())
        .containsExactlyInAnyOrder("ca.crt", "tls.crt", "tls.key");
    // The stranger trusts our nodes, so only their check of its certificate can keep it out.
    Files.delete(folder.resolve("theirs/ca.crt"));
    Files.copy(folder.resolve("ours/ca.crt"), folder.resolve("theirs/ca.crt"));

    Path settings = Installation.shared().home().resolve("cluster-config/production.conf");
    Launcher production = launcher.with("TIDEMARK_CONFIG", settings.toString());
    Path brief = Files.writeString(folder.resolve("brief.conf"), "tidemark.join-within = 8 s");
    try (NodeProcess first = serve(production, "ours");
        NodeProcess second = serve(production, "ours")) {
      Nodes.awaitCluster(List.of(first, second));
      try (NodeProcess stranger =
          serve(launcher.with("TIDEMARK_CONFIG", brief.toString()), "theirs")) {
        assertThat(stranger.awaitExit()).isEqualTo(1);
        assertThat(stranger.log()).contains("could not join");
      }
      Nodes.awaitCluster(List.of(first, second));
    }
  }

  private NodeProcess serve(Launcher launcher, String certificates) {
    return launcher.serve("--db", database.url(), "--cluster-tls", certificates);
  }
}
