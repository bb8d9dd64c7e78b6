package io.tidemark.client;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;

/** A reply's body that fails if it is cut short, which Java 17 reports only for chunked ones. */
final class WholeBody extends InputStream {
  private final InputStream in;
  private long owed;

  WholeBody(HttpURLConnection connection) throws IOException {
    this.in = connection.getInputStream();
    this.owed = connection.getContentLengthLong();
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int read = in.read(buffer, offset, length);
    if (read < 0 && owed > 0) {
      throw new EOFException("the reply broke off");
    }
    owed -= Math.max(0, read);
    return read;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
