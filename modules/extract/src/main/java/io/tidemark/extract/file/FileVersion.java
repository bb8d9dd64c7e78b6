package io.tidemark.extract.file;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.Hashing;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.tidemark.extract.file.text.Input;
import io.tidemark.model.definition.FileFormat;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.Function;

/**
 * A file as it was at one moment.
 *
 * @param name its path from the source's folder
 * @param digest of its bytes
 * @param marks what the file system said of it before it was digested
 */
record FileVersion(String name, Path path, String digest, Map<String, Object> marks) {
  /** A write within one tick of a coarse file system clock would leave the marks as they are. */
  private static final Duration SETTLED = Duration.ofSeconds(3);

  /**
   * Spares idle polls the reading. It relies on the inode's time of change, which each write moves
   * and which, unlike the time of modification, no program can set.
   */
  private static final Cache<Path, FileVersion> DIGESTED =
      CacheBuilder.newBuilder().maximumSize(50_000).softValues().build();

  static FileVersion of(String name, Path path) {
    try {
      Map<String, Object> marks = marks(path);
      FileVersion earlier = DIGESTED.getIfPresent(path);
      if (earlier != null && earlier.marks.equals(marks)) {
        return new FileVersion(name, path, earlier.digest, marks);
      }
      Instant began = Instant.now();
      FileVersion version = new FileVersion(name, path, digest(path), marks);
      if (marks.get("ctime") instanceof FileTime changed
          && changed.toInstant().isBefore(began.minus(SETTLED))) {
        DIGESTED.put(path, version);
      }
      return version;
    } catch (NoSuchFileException e) {
      throw changed(name);
    } catch (IOException e) {
      throw input(name, path, FileFormat.DETECTED).unreadable(e);
    }
  }

  static Input input(String name, Path path, FileFormat format) {
    return new Input(name, () -> new FileInputStream(path.toFile()), format);
  }

  /** Runs a reading, and fails in its place if the file is no longer this version afterwards. */
  <T> T read(FileFormat format, Function<Input, T> reading) {
    T result;
    try {
      result = reading.apply(input(name, path, format));
    } catch (TidemarkException e) {
      checkUnchanged();
      throw e;
    }
    checkUnchanged();
    return result;
  }

  static String hex(HashStream128 hash) {
    return HexFormat.of().formatHex(hash.get().toByteArray());
  }

  private void checkUnchanged() {
    try {
      if (!marks(path).equals(marks)) {
        throw changed(name);
      }
    } catch (IOException e) {
      throw changed(name);
    }
  }

  private static TidemarkException changed(String name) {
    return ErrorCode.BUSY.because(
        name + " changed while it was read, and was not taken.",
        "Write files under a name that does not match, and rename them when they are complete.");
  }

  private static Map<String, Object> marks(Path path) throws IOException {
    boolean unix = path.getFileSystem().supportedFileAttributeViews().contains("unix");
    return Map.copyOf(
        Files.readAttributes(
            path, unix ? "unix:size,lastModifiedTime,ctime,ino" : "size,lastModifiedTime"));
  }

  private static String digest(Path path) throws IOException {
    HashStream128 hash = Hashing.xxh3_128().hashStream();
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = Files.newInputStream(path)) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        hash.putBytes(buffer, 0, count);
      }
    }
    return hex(hash);
  }
}
