package io.tidemark.extract;

import io.tidemark.model.pack.Packages;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.request.LoadOptions;

/**
 * One attempt at a request.
 *
 * @param wantsStock whether a subscriber waits for the source's whole stock
 */
public record Job(
    LoadOptions options,
    Pointer pointer,
    Audience audience,
    boolean wantsStock,
    Packages packages,
    Receipts receipts,
    Cancellation cancellation,
    Progress progress) {}
