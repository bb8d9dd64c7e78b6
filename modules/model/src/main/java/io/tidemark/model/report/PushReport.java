package io.tidemark.model.report;

/**
 * A durable push.
 *
 * @param repeated whether its idempotency key had been taken before, so that nothing was added
 */
public record PushReport(String source, long request, String mode, long rows, boolean repeated) {}
