package io.tidemark.extract.file.text;

import static java.util.Objects.requireNonNull;

import io.tidemark.model.definition.FileFormat;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.Collection;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * A file or a push, which can be read from its start any number of times.
 *
 * @param label what messages call it
 */
public record Input(String label, Bytes bytes, FileFormat format) {
  /**
   * Stands for bytes that the encoding does not allow. No valid text holds half a surrogate pair,
   * so the cell that gets it can name the exact line, which the decoder's own error cannot.
   */
  private static final String UNDECODABLE = "\uDC00";

  private static final byte[] GZIP = {0x1F, (byte) 0x8B};

  public interface Bytes {
    InputStream open() throws IOException;
  }

  public interface RecordsReading<T> {
    T from(Records records) throws IOException;
  }

  /**
   * Opens the records for the length of one reading.
   *
   * @param expected names by which to tell the header from a title above it
   */
  public <T> T read(Collection<String> expected, RecordsReading<T> reading) {
    try (Records records = Records.open(this, expected)) {
      return reading.from(records);
    } catch (IOException e) {
      throw unreadable(e);
    } catch (UncheckedIOException e) {
      throw unreadable(requireNonNull(e.getCause()));
    }
  }

  public String place(long line) {
    return label + ":" + line;
  }

  Reader open() throws IOException {
    InputStream raw = bytes.open();
    try {
      BOMInputStream in =
          BOMInputStream.builder()
              .setInputStream(unzipped(raw))
              .setByteOrderMarks(
                  ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
              .get();
      String encoding = in.hasBOM() ? in.getBOMCharsetName() : format.encoding().orElse("UTF-8");
      return new InputStreamReader(
          in,
          Charset.forName(encoding)
              .newDecoder()
              .onMalformedInput(CodingErrorAction.REPLACE)
              .onUnmappableCharacter(CodingErrorAction.REPLACE)
              .replaceWith(UNDECODABLE));
    } catch (IOException | RuntimeException e) {
      raw.close();
      throw e;
    }
  }

  TidemarkException undecodable(long line) {
    return ErrorCode.BAD_DATA.because(
        place(line) + ": the bytes here are not " + format.encoding().orElse("UTF-8") + " text.",
        "Save the file as CSV in UTF-8, or name its encoding in the source, as in"
            + " encoding: windows-1252");
  }

  public TidemarkException unreadable(IOException cause) {
    return ErrorCode.BAD_DATA.because(
        label + " cannot be read to its end: " + cause,
        "Check that it is complete and that Tidemark may read it. Nothing of it was taken.",
        cause);
  }

  private static InputStream unzipped(InputStream raw) throws IOException {
    PushbackInputStream in = new PushbackInputStream(raw, GZIP.length);
    byte[] start = in.readNBytes(GZIP.length);
    in.unread(start);
    return Arrays.equals(start, GZIP) ? new GZIPInputStream(in, 1 << 16) : in;
  }
}
