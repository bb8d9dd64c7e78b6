package io.tidemark.extract.file;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.Hashing;
import io.tidemark.extract.file.text.Input;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what has been read of a push, so that a second reader can run ahead of the first. It takes
 * from the body only what a reader asks for. A large push goes to a temporary file.
 */
final class Spool implements Input.Bytes, Closeable {
  private static final int MEMORY_BYTES = 256 << 10;

  private final InputStream body;
  private final HashStream128 hash = Hashing.xxh3_128().hashStream();
  private byte[] memory = new byte[0];
  private @Nullable FileChannel file;
  private long length;

  Spool(InputStream body) {
    this.body = body;
  }

  @Override
  public InputStream open() {
    return new InputStream() {
      private long position;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
      }

      @Override
      public int read(byte[] target, int offset, int most) throws IOException {
        int count =
            position < length ? replay(position, target, offset, most) : pull(target, offset, most);
        position += Math.max(count, 0);
        return count;
      }

      // GZIPInputStream looks for a further member only where bytes are said to be available.
      @Override
      public int available() {
        return 1;
      }
    };
  }

  /** Of the whole body, which this reads to its end. */
  String digest() throws IOException {
    byte[] rest = new byte[256];
    for (int count = body.read(rest); count >= 0; count = body.read(rest)) {
      hash.putBytes(rest, 0, count);
    }
    return FileVersion.hex(hash);
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }

  private int replay(long position, byte[] target, int offset, int most) throws IOException {
    int count = (int) Math.min(most, length - position);
    if (file != null) {
      return file.read(ByteBuffer.wrap(target, offset, count), position);
    }
    System.arraycopy(memory, (int) position, target, offset, count);
    return count;
  }

  private int pull(byte[] target, int offset, int most) throws IOException {
    int count = body.read(target, offset, most);
    if (count > 0) {
      hash.putBytes(target, offset, count);
      keep(target, offset, count);
      length += count;
    }
    return count;
  }

  private void keep(byte[] bytes, int offset, int count) throws IOException {
    if (file == null && length + count <= MEMORY_BYTES) {
      if (length + count > memory.length) {
        memory =
            Arrays.copyOf(memory, Math.max((int) length + count, Math.max(256, memory.length * 2)));
      }
      System.arraycopy(bytes, offset, memory, (int) length, count);
      return;
    } else if (file == null) {
      file =
          FileChannel.open(
              Files.createTempFile("tidemark-push", null),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
      append(file, ByteBuffer.wrap(memory, 0, (int) length));
    }
    append(file, ByteBuffer.wrap(bytes, offset, count));
  }

  private static void append(FileChannel file, ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      file.write(bytes);
    }
  }
}
