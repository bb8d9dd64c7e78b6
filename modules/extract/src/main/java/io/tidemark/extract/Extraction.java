package io.tidemark.extract;

import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Observation;
import io.tidemark.model.request.Receipt;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.model.selection.Selection;
import java.util.List;
import java.util.Optional;

/**
 * What an attempt found. Every batch in it is durable, and none of it counts until the DataSource
 * persists it.
 *
 * @param mode never auto
 * @param selection what was read, in words
 * @param pointer equal to the job's where nothing was found and nothing need be remembered
 * @param description the source as it is now; a gained or widened column shows here
 * @param stock all that the pointer covers, from the same snapshot as {@code content}, replacing
 *     {@link Selection#ALL}. Present when the job wants it or the source has gained columns, unless
 *     {@code more} is set. It may be {@code content} itself.
 * @param more whether another request can follow at once, as with several new files
 */
public record Extraction(
    UpdateMode mode,
    String selection,
    Content content,
    Pointer pointer,
    SourceDescription description,
    Optional<Content> stock,
    List<Receipt> receipts,
    Observation observation,
    boolean more) {}
