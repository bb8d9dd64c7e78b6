package io.tidemark.client.api;

import io.tidemark.model.request.UpdateMode;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The JSON bodies that calls send. Flags, lists and optional members may be left out. */
public final class Calls {
  private Calls() {}

  /**
   * A configuration to apply.
   *
   * @param file the absolute path that relative paths start from and that messages name
   */
  public record Apply(String text, String file, boolean dryRun, List<String> rebuild) {}

  /** A load. Each of {@code select} is {@code FIELD=VALUE} or {@code FIELD=LOW..HIGH}. */
  public record Load(
      Optional<UpdateMode> mode,
      List<String> select,
      Optional<LocalDate> asOf,
      boolean force,
      boolean skip) {
    public static final Load AUTO =
        new Load(Optional.empty(), List.of(), Optional.empty(), false, false);
  }

  /**
   * What to propose a configuration for. The last four are a file source's keys of these names.
   *
   * @param target a JDBC URL, or the absolute path of a file, a folder or a pattern of files
   * @param pattern the tables to take, such as {@code sales.*}
   * @param deletesDdl asks for the SQL that records deleted keys, in place of a configuration
   */
  public record Discover(
      String target,
      Optional<String> pattern,
      boolean deletesDdl,
      Optional<String> separator,
      Optional<String> decimal,
      Optional<String> dateFormat,
      Optional<String> encoding) {}

  public record SetPointer(String value) {}

  public record Resume(List<Long> skip) {}

  public record Rollback(long to) {}

  public record Verify(boolean repair) {}

  /** New values for a quarantined row. An empty one is NULL. */
  public record Correct(Map<String, Optional<String>> fields) {}

  /** Names the quarantined rows to remove, or says {@code all}. */
  public record Discard(List<Long> ids, boolean all) {}

  public record Subscribe(boolean init) {}

  public record Repeat(long from) {}

  public record CreateToken(String name, List<String> scopes) {}

  public record NodeAddress(String address) {}
}
