package io.tidemark.model.row;

import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The frame around the tuples of a binary COPY stream. */
public final class CopyFormat {
  public static final int HEADER_LENGTH = 19;

  private CopyFormat() {}

  public static byte[] header() {
    return Arrays.copyOf(
        new byte[] {'P', 'G', 'C', 'O', 'P', 'Y', '\n', -1, '\r', '\n'}, HEADER_LENGTH);
  }

  public static byte[] trailer() {
    return new byte[] {-1, -1};
  }

  /** Gives the messages of a {@code COPY ... TO STDOUT}, and then null. */
  public interface Messages<E extends Exception> {
    byte @Nullable [] next() throws E;
  }

  /** Hands each row to {@code rows}. The server sends one row in each message. */
  public static <E extends Exception> void read(Messages<E> messages, Consumer<Row> rows) throws E {
    Row row = new Row();
    int offset = HEADER_LENGTH;
    for (byte[] message = messages.next(); message != null; message = messages.next()) {
      if (offset < message.length && message[offset] != -1) {
        rows.accept(row.moveTo(message, offset));
      }
      offset = 0;
    }
  }
}
