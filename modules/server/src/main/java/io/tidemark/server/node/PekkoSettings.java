package io.tidemark.server.node;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** What a node lays over the cluster's own settings: the user's file, then those for HTTP. */
final class PekkoSettings {
  // Pekko's own hook would leave the cluster while HTTP calls are still draining.
  private static final Map<String, String> FIXED =
      Map.of("pekko.coordinated-shutdown.run-by-jvm-shutdown-hook", "off");

  private PekkoSettings() {}

  static Config read(Optional<String> file) {
    return ConfigFactory.parseMap(FIXED)
        .withFallback(file.map(PekkoSettings::parse).orElse(ConfigFactory.empty()))
        .withFallback(ConfigFactory.parseResources("tidemark-http.conf"));
  }

  private static Config parse(String file) {
    Path path = Path.of(file).toAbsolutePath();
    if (!Files.isRegularFile(path) || !Files.isReadable(path)) {
      throw new ConfigException.Generic(path + " is no file that can be read.");
    }
    return ConfigFactory.parseFile(path.toFile());
  }

  static TidemarkException refusal(ConfigException failure) {
    return ErrorCode.INVALID.because(
        "Could not use the node's settings: " + failure.getMessage(),
        "Mend the file that TIDEMARK_CONFIG names. The folder cluster-config has examples.",
        failure);
  }
}
