package io.tidemark.model.catalog;

import io.tidemark.model.row.Shape;
import java.util.List;

/**
 * What a source turned out to be when it was looked at.
 *
 * @param shape of its images; the field that carries the record mode is not in it
 * @param sees which kinds of change it reveals and which not, as short phrases for users
 * @param notes advice, such as an index that is missing
 */
public record SourceDescription(Shape shape, List<String> sees, List<String> notes) {}
