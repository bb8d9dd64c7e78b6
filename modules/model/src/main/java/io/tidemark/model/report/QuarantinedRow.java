package io.tidemark.model.report;

import io.tidemark.model.definition.FeedName;
import java.util.Map;
import java.util.Optional;

/**
 * An entry of a store's error stack.
 *
 * @param fields the row as text, in the feed's field names; an empty value is NULL
 */
public record QuarantinedRow(
    long id,
    FeedName feed,
    long request,
    String recordmode,
    String place,
    String cause,
    Map<String, Optional<String>> fields) {}
