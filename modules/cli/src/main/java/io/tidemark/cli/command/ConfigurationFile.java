package io.tidemark.cli.command;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.client.TidemarkClient;
import io.tidemark.client.api.Calls;
import io.tidemark.model.configuration.ConfigurationReader;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.report.PlanReport;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** A configuration as it was read from disk. {@code path} is absolute. */
record ConfigurationFile(Path path, String text) {
  private static final long LARGEST_BYTES = ConfigurationReader.MAX_CHARACTERS;

  static final Argument FILE = Argument.positional("FILE", "The configuration, in YAML.");

  static ConfigurationFile read(Invocation invocation) {
    Path given = invocation.path(invocation.text(FILE));
    try {
      if (Files.size(given) > LARGEST_BYTES) {
        throw ErrorCode.INVALID.because(
            given + " is larger than 4 MB.", "Split it, and apply the parts one by one.");
      }
      return new ConfigurationFile(given.toAbsolutePath().normalize(), Files.readString(given));
    } catch (NoSuchFileException e) {
      throw ErrorCode.INVALID.because("There is no file " + given + ".", "Check its path.", e);
    } catch (CharacterCodingException e) {
      throw ErrorCode.INVALID.because(given + " is not UTF-8 text.", "Save it as UTF-8.", e);
    } catch (IOException e) {
      throw ErrorCode.INVALID.because(
          "Could not read " + given + ".", "Check that it is a file, and that you may read it.", e);
    }
  }

  /** Finds what is wrong without a node, before one is started in vain. */
  @CanIgnoreReturnValue
  ConfigurationFile checked() {
    ConfigurationReader.read(text, path);
    return this;
  }

  PlanReport applyTo(TidemarkClient client, boolean dryRun, List<String> rebuild) {
    return client.apply(new Calls.Apply(text, path.toString(), dryRun, rebuild));
  }
}
