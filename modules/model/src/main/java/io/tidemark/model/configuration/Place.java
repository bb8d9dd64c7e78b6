package io.tidemark.model.configuration;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.error.TidemarkException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where in a file something was written. Going down to what is not there stays in place. */
public final class Place {
  /** For checks that no file caused. */
  public static final Place NOWHERE = new Place("", Optional.empty());

  private static final Pattern QUOTED = Pattern.compile("\"([^\"]+)\"");

  private final String file;
  private final Optional<Node> node;

  private Place(String file, Optional<Node> node) {
    this.file = file;
    this.node = node;
  }

  static Place of(Path file) {
    return new Place(file.toString(), Optional.empty());
  }

  static Place of(Path file, Node node) {
    return new Place(file.toString(), Optional.of(node));
  }

  static Place of(Path file, int line) {
    return of(file, new Node(line, new Node.Items(List.of())));
  }

  public Place key(String key) {
    return down(value() instanceof Node.Members map ? map.members().get(key) : null);
  }

  public Place item(int index) {
    return down(value() instanceof Node.Items list ? list.items().get(index) : null);
  }

  /** The key or value below this place that a cause quotes, other than {@code owner}. */
  public Place quotedIn(String cause, String owner) {
    return QUOTED
        .matcher(cause)
        .results()
        .map(match -> match.group(1))
        .sorted(Comparator.comparing(owner::equals))
        .flatMap(word -> node.stream().flatMap(top -> find(top, word)))
        .findFirst()
        .map(this::down)
        .orElse(this);
  }

  public TidemarkException refuse(String cause, String remedy) {
    return refuse(new Problem(ErrorCode.INVALID, cause, remedy));
  }

  /** Whatever its kind was, a problem that a file runs into makes that file invalid. */
  public TidemarkException refuse(Problem problem) {
    Problem invalid = new Problem(ErrorCode.INVALID, problem.cause(), problem.remedy());
    String line = node.map(found -> ":" + found.line()).orElse("");
    return (file.isEmpty() ? invalid : invalid.at(file + line)).exception();
  }

  /** Runs a check that knows nothing of files, and puts this place before its refusal. */
  @CanIgnoreReturnValue
  public <T> T check(Supplier<T> check) {
    try {
      return check.get();
    } catch (TidemarkException e) {
      throw refuse(e.problem());
    }
  }

  private Node.@Nullable Value value() {
    return node.map(Node::value).orElse(null);
  }

  private Place down(@Nullable Node child) {
    return child == null ? this : new Place(file, Optional.of(child));
  }

  private static Stream<Node> find(Node node, String word) {
    if (node.value() instanceof Node.Members map) {
      return map.members().entrySet().stream()
          .flatMap(
              member ->
                  member.getKey().equalsIgnoreCase(word)
                      ? Stream.of(member.getValue())
                      : find(member.getValue(), word));
    } else if (node.value() instanceof Node.Items list) {
      return list.items().stream().flatMap(item -> find(item, word));
    }
    return ((Node.Scalar) node.value()).text().equalsIgnoreCase(word)
        ? Stream.of(node)
        : Stream.empty();
  }
}
