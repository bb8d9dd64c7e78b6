package io.tidemark.model.request;

/**
 * Proof that a file or a push was taken.
 *
 * @param name the file's path or the idempotency key
 * @param digest of the content
 */
public record Receipt(String name, String digest) {}
