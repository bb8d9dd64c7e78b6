package io.tidemark.model.report;

import io.tidemark.model.request.Content;
import io.tidemark.model.selection.Selection;
import java.util.Optional;

/**
 * A package that an outside subscriber has fetched, and must confirm.
 *
 * @param packageNumber from 1. A request that only replaces has one package with no rows.
 * @param init whether it belongs to the subscriber's own init, which stands for all requests up to
 *     its number
 * @param replaces see {@link Content#replaces}
 */
public record Handout(
    long request,
    int packageNumber,
    int packages,
    String mode,
    boolean init,
    Optional<Selection> replaces) {}
