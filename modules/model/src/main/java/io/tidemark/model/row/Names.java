package io.tidemark.model.row;

import io.tidemark.model.error.ErrorCode;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Matches the names that users write to the names that exist. */
public final class Names {
  private Names() {}

  /** The name that matches exactly, or else the only one that matches regardless of case. */
  public static Optional<String> match(String written, Collection<String> known) {
    if (known.contains(written)) {
      return Optional.of(written);
    }
    List<String> alike = known.stream().filter(written::equalsIgnoreCase).toList();
    return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
  }

  /** Like {@link #match}, but refuses an unknown name. {@code what} is a noun, such as "field". */
  public static String resolve(String what, String written, Collection<String> known) {
    return match(written, known)
        .orElseThrow(
            () ->
                ErrorCode.INVALID.because(
                    "there is no " + what + " \"" + written + "\".", suggestion(written, known)));
  }

  /** A remedy that names the nearest known name. */
  public static String suggestion(String written, Collection<String> known) {
    LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
    String lower = written.toLowerCase(Locale.ROOT);
    return known.stream()
        .min(Comparator.comparing(name -> distance.apply(lower, name.toLowerCase(Locale.ROOT))))
        .map(nearest -> "Did you mean \"" + nearest + "\"?")
        .orElse("None is defined.");
  }
}
