package io.tidemark.model.pack;

import static com.google.common.base.Preconditions.checkArgument;

import io.tidemark.model.json.Json;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import java.nio.ByteBuffer;
import java.util.Arrays;
import net.jpountz.lz4.LZ4Factory;

/**
 * The stored form of a package: a version byte, the 32-bit length of the content, and the content
 * as one LZ4 block. The content is a run of images, each the byte of its record mode and a tuple in
 * binary COPY form. Where that byte has its high bit set, a second tuple follows, whose one field
 * is a {@link Fault} as JSON.
 */
public final class PackageFormat {
  static final int FAULTY = 0x80;

  private static final byte VERSION = 1;
  private static final int HEADER = 5;
  private static final LZ4Factory LZ4 = LZ4Factory.fastestInstance();

  private PackageFormat() {}

  public static byte[] compress(byte[] content, int length) {
    byte[] data = new byte[HEADER + LZ4.fastCompressor().maxCompressedLength(length)];
    ByteBuffer.wrap(data).put(VERSION).putInt(length);
    int size = LZ4.fastCompressor().compress(content, 0, length, data, HEADER);
    return Arrays.copyOf(data, HEADER + size);
  }

  public static byte[] decompress(byte[] data) {
    checkArgument(data[0] == VERSION, "package format %s is newer than this Tidemark", data[0]);
    byte[] content = new byte[ByteBuffer.wrap(data).getInt(1)];
    LZ4.safeDecompressor().decompress(data, HEADER, data.length - HEADER, content, 0);
    return content;
  }

  /** Hands the images of one stored package to {@code sink}, in order. */
  public static void read(byte[] data, ImageSink sink) {
    byte[] content = decompress(data);
    Row row = new Row();
    for (int at = 0; at < content.length; ) {
      byte mode = content[at];
      at = row.moveTo(content, at + 1).end();
      Fault fault = null;
      if ((mode & FAULTY) != 0) {
        Row note = new Row().moveTo(content, at);
        fault = Json.read(note.text(0), Fault.class);
        at = note.end();
      }
      sink.accept(RecordMode.ofCode(mode & 0x7F), row, fault);
    }
  }

  /** Hands all images of a batch to {@code sink}, in order, holding one package at a time. */
  public static void read(Packages packages, Batch batch, ImageSink sink) {
    for (int number = 0; number < batch.packages(); number++) {
      read(batch.read(number, packages::read), sink);
    }
  }
}
