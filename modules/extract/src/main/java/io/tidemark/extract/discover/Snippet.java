package io.tidemark.extract.discover;

import io.tidemark.model.configuration.Configuration;
import io.tidemark.model.configuration.ConfigurationReader;
import io.tidemark.model.error.Problem;
import io.tidemark.model.error.TidemarkException;
import java.nio.file.Path;

/** Has the configuration's own reader check and complete what the user typed. */
final class Snippet {
  private static final Path FILE = Path.of("discover").toAbsolutePath();

  private Snippet() {}

  /** {@code yaml} is one line. Its mistakes name no place, since there is no such file. */
  static Configuration read(String yaml) {
    try {
      return ConfigurationReader.read(yaml, FILE);
    } catch (TidemarkException e) {
      Problem problem = e.problem();
      throw problem.code().because(problem.cause().replace(FILE + ":1: ", ""), problem.remedy(), e);
    }
  }
}
