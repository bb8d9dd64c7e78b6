package io.tidemark.extract.file;

import io.tidemark.model.request.Content;

/**
 * A push that was read whole, and whose packages are written.
 *
 * @param digest of the body, to tell a repeat from other content under the same idempotency key
 */
public record Pushed(Content content, String digest) {}
