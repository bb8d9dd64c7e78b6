package io.tidemark.model.pointer;

import io.tidemark.model.pack.Batch;
import io.tidemark.model.row.Column;
import java.util.List;

/** A source's keys as of its last load: one row of {@code columns} for each. */
public record KeyList(List<Column> columns, Batch batch) {}
