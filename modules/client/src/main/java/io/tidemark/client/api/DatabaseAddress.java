package io.tidemark.client.api;

/**
 * How other programs reach the stores. Only the embedded database's reader comes with a password.
 *
 * @param url for psql and other users of libpq
 */
public record DatabaseAddress(String url, String jdbcUrl) {}
