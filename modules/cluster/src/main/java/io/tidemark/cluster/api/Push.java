package io.tidemark.cluster.api;

import java.io.InputStream;
import java.util.Optional;

/**
 * CSV or JSON Lines that are to become one request.
 *
 * @param label names the body in messages
 */
public record Push(
    String source, InputStream body, String label, Optional<String> idempotencyKey) {}
