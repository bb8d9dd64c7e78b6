package io.tidemark.server.embedded;

import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.postgres.Folders;
import io.tidemark.server.token.Tokens;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The secrets that a node keeps in its data folder, each in a file for the owner alone. */
public final class DataFolder {

  private DataFolder() {}

  /** The token in the file {@code token}, which is made at first use. */
  public static String token(Path data) {
    try {
      Folders.createPrivate(data);
      return secret(data.resolve("token"));
    } catch (IOException e) {
      throw ErrorCode.INVALID.because(
          "Could not keep a token in the data folder: " + describe(e),
          "Choose a folder that you can write to with --data, or set TIDEMARK_TOKEN.",
          e);
    }
  }

  static String secret(Path file) throws IOException {
    if (!Files.exists(file)) {
      // A temporary file is for its owner alone from the start.
      Path partial = Files.createTempFile(file.toAbsolutePath().getParent(), "secret", null);
      try {
        Files.move(Files.writeString(partial, Tokens.newSecret() + "\n", WRITE, SYNC), file);
      } catch (FileAlreadyExistsException e) {
        Files.delete(partial);
      }
    }
    String secret = Files.readString(file).strip();
    if (secret.isEmpty()) {
      throw new IOException(file + " is empty.");
    }
    return secret;
  }

  /** Some of Java's file errors give a path and no reason. */
  static String describe(IOException failure) {
    if (failure instanceof AccessDeniedException) {
      return "no permission for " + failure.getMessage() + ".";
    }
    if (failure instanceof FileAlreadyExistsException || failure instanceof NoSuchFileException) {
      return failure.getMessage() + " is no folder that can be used.";
    }
    return String.valueOf(failure.getMessage());
  }
}
