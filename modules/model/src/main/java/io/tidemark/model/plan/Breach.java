package io.tidemark.model.plan;

import io.tidemark.model.configuration.Place;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.error.TidemarkException;
import java.util.Optional;

/**
 * A change that would make stored data wrong.
 *
 * @param key the configuration key concerned
 * @param change a phrase that follows the name of the source or store
 */
record Breach(String key, String change) {
  static Optional<Breach> when(boolean happens, String key, String change) {
    return happens ? Optional.of(new Breach(key, change)) : Optional.empty();
  }

  static Optional<Breach> ifDiffers(Object before, Object after, String key) {
    return when(
        !before.equals(after), key, "changes its %s from %s to %s".formatted(key, before, after));
  }

  TidemarkException refusal(FeedName name, Place place, String file) {
    return place
        .key(key)
        .refuse(
            name + " " + change + ", which would make what is stored wrong.",
            "Undo that, or start it and all that it feeds over: tidemark apply %s --rebuild %s"
                .formatted(shellWord(file), name.name()));
  }

  private static String shellWord(String text) {
    return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
