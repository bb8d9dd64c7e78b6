package io.tidemark.extract.delta;

import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowBuilder;
import io.tidemark.model.row.Shape;
import java.util.Arrays;
import java.util.BitSet;

/** Makes a row NULL outside its key, as a delete image is. For one thread. */
public final class KeyOnly {
  private final BitSet key = new BitSet();
  private final RowBuilder builder = new RowBuilder();

  public KeyOnly(Shape shape) {
    Arrays.stream(shape.indexesOf(shape.key())).forEach(key::set);
  }

  /** Valid until the next call. */
  public Row apply(Row row) {
    for (int field = 0; field < row.fields(); field++) {
      if (key.get(field)) {
        builder.addField(row, field);
      } else {
        builder.addNull();
      }
    }
    return builder.build();
  }
}
