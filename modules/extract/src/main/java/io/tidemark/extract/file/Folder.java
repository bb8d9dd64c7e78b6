package io.tidemark.extract.file;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.Hashing;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.error.ErrorCode;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.PatternSyntaxException;

/** The files that a source's pattern matches. */
public final class Folder {
  private final Path root;
  private final String pattern;

  public Folder(Origin.FileSet files) {
    root = Path.of(files.folder());
    pattern = files.pattern();
  }

  /**
   * What this node sees: empty if the folder does not exist, or else a digest of the matching
   * names. Nodes that share the folder give the same answer.
   */
  public Optional<String> view() {
    if (!Files.isDirectory(root)) {
      return Optional.empty();
    }
    HashStream128 hash = Hashing.xxh3_128().hashStream();
    list().keySet().forEach(hash::putString);
    return Optional.of(FileVersion.hex(hash));
  }

  /** In the order of their names. An empty file is left out: its writer may only have begun. */
  public NavigableMap<String, Path> list() {
    return list(false);
  }

  NavigableMap<String, Path> list(boolean withEmpty) {
    NavigableMap<String, Path> found = new TreeMap<>();

    PathMatcher matcher = matcher();

    int depth = pattern.contains("**") ? Integer.MAX_VALUE : pattern.split("/", -1).length;
    try {
      Files.walkFileTree(
          root,
          Set.of(FileVisitOption.FOLLOW_LINKS),
          depth,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              Path relative = root.relativize(file);
              if (attributes.isRegularFile()
                  && (withEmpty || attributes.size() > 0)
                  && matcher.matches(relative)
                  && !isHidden(relative)) {
                found.put(relative.toString(), file);
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
              if (e instanceof NoSuchFileException || e instanceof FileSystemLoopException) {
                return FileVisitResult.CONTINUE;
              }
              throw e;
            }
          });
    } catch (IOException e) {
      throw ErrorCode.UNAVAILABLE.because(
          "the files " + this + " cannot be listed: " + e,
          "Check that Tidemark may read the folder.",
          e);
    }
    return found;
  }

  @Override
  public String toString() {
    return root + "/" + pattern;
  }

  private PathMatcher matcher() {
    try {
      // As in shells, **/ also stands for no folder at all.
      PathMatcher deep = root.getFileSystem().getPathMatcher("glob:" + pattern);
      PathMatcher flat = root.getFileSystem().getPathMatcher("glob:" + pattern.replace("**/", ""));
      return path -> deep.matches(path) || flat.matches(path);
    } catch (PatternSyntaxException e) {
      throw ErrorCode.INVALID.because(
          "\"" + pattern + "\" is not a pattern of files: " + e.getDescription() + ".",
          "Write it as in inbox/*.csv",
          e);
    }
  }

  /** Files on their way in, and the lock files of office programs. */
  private boolean isHidden(Path relative) {
    String path = "/" + relative;
    return (path.contains("/.") && !("/" + pattern).contains("/.")) || path.contains("/~$");
  }
}
