package io.tidemark.extract;

import io.tidemark.model.pack.Packages;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.request.LoadOptions;

/**
 * One attempt at a request.
 *
 * @param wantsStock whether a subscriber waits for the source's whole stock
 * @param scheduled whether nobody has asked for it, so that it need not deliver the same rows again
 */
public record Job(
    LoadOptions options,
    Pointer pointer,
    Audience audience,
    boolean wantsStock,
    boolean scheduled,
    Packages packages,
    Receipts receipts,
    Cancellation cancellation,
    Progress progress) {}
