package io.tidemark.model.pack;

import java.util.Map;

/**
 * Why a row is bad. It travels with the image, in which the bad fields are NULL, to stores that
 * quarantine.
 *
 * @param place such as {@code items.csv:12}
 * @param texts each bad field's name and its text as it came
 */
public record Fault(String place, String cause, Map<String, String> texts) {}
