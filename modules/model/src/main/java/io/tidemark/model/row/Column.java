package io.tidemark.model.row;

/** A named, typed field. {@code nullable} is false only where the source rules out NULL. */
public record Column(String name, ColumnType type, boolean nullable) {}
