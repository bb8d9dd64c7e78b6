package io.tidemark.system.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.system.Installation;
import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import io.tidemark.testing.process.Launcher;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalClusterIT {
  @Test
  void scriptStartsAndStopsThreeNodes(@TempDir Path folder) {
    TestDatabase database = TestPostgres.shared().newDatabase();
    // Below the range from which the system hands out ports.
    int port = ThreadLocalRandom.current().nextInt(20_000, 30_000);
    Launcher script =
        new Launcher(Installation.shared().home().resolve("deploy/local-cluster"), folder)
            .with("TIDEMARK_PORT", Integer.toString(port));
    assertThat(script.run("start").status()).isEqualTo(2);
    try {
      script.with("TIDEMARK_DB", database.url()).succeed("start");
      Launcher cli =
          Installation.shared()
              .launcher(folder)
              .with("TIDEMARK_URL", "http://127.0.0.1:" + (port + 2));
      Nodes.until(
          "three nodes are up",
          () ->
              cli.succeed("cluster", "members")
                      .out()
                      .lines()
                      .filter(line -> line.contains("Up"))
                      .count()
                  == 3);
    } finally {
      script.succeed("stop");
    }
    assertThat(database.rows("SELECT uid FROM tidemark.node")).isEmpty();
  }
}
