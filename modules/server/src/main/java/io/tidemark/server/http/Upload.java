package io.tidemark.server.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A large body on its way in. Once a read has failed, all later ones do: Pekko's stream would then
 * either report an orderly end or block until its time limit.
 */
final class Upload extends InputStream {
  private static final Logger LOG = LoggerFactory.getLogger(Upload.class);

  private final InputStream in;
  private @Nullable Exception failure;

  Upload(InputStream in) {
    this.in = in;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (failure == null) {
      try {
        return length == 0 ? 0 : in.read(buffer, offset, length);
      } catch (IOException | RuntimeException e) {
        failure = e;
      }
    }
    throw new IOException("the body broke off before its end", failure);
  }

  /** Does nothing: closing would cut the connection before the caller hears why it was refused. */
  @Override
  public void close() {}

  /** Reads what is left, since most clients listen for a reply only once they have sent all. */
  void finish() {
    try (in) {
      transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      LOG.debug("The caller went away", e);
    }
  }
}
