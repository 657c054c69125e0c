package io.holdfast.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Map;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The text of one file, decompressed and decoded. Damage never throws: the text ends where the
 * damage begins, and {@link #damage} then describes it.
 */
public final class Content {
  /** The maximum number of bytes in {@link #head}. */
  public static final int HEAD = 1 << 16;

  private final DecompressedFile file;
  private final InputStream bytes;
  private final byte[] headBytes;
  private @Nullable String head;

  /** Whether its lines end in a carriage return alone. */
  private boolean carriageReturns;

  private long size;
  private final long storedSize;
  private final String path;
  private final LimitTracker limits;

  /** {@code storedSize} is the file's size before decompression, or 0 if that is unknown. */
  Content(DecompressedFile file, String path, long storedSize, LimitTracker limits)
      throws IOException {
    this.storedSize = storedSize;
    this.path = path;
    this.limits = limits;
    this.file = file;
    if (HexFormat.of().formatHex(file.peek(3)).equals("efbbbf")) {
      file.bytes().skipNBytes(3);
    }
    this.headBytes = file.peek(HEAD);
    this.bytes =
        new CountingStream(
            file.bytes(),
            count -> {
              size += count;
              limits.require(Limit.FILE_SIZE, size, path);
            });
  }

  /** Opens a file that is not an archive, with the default limits. */
  public static Content of(InputStream raw, String path) throws IOException {
    LimitTracker limits = new LimitTracker(Map.of());
    return new Content(new DecompressedFile(raw, 0, false, path, limits), path, 0, limits);
  }

  /** The start of the text, by which its format is chosen. */
  public String head() {
    if (head == null) {
      String text = new String(headBytes, charset());
      carriageReturns = text.indexOf('\n') < 0 && text.indexOf('\r') >= 0;
      head = carriageReturns ? text.replace('\r', '\n') : text;
    }
    return head;
  }

  /** The text from its start. Bytes that are not valid become replacement characters. */
  public Reader text() {
    limits.require(Limit.FILE_SIZE, storedSize, path);
    Reader text = new InputStreamReader(bytes, charset());
    return head().isEmpty() || !carriageReturns
        ? text
        : new FilterReader(text) {
          @Override
          public int read(char[] buffer, int offset, int length) throws IOException {
            int count = in.read(buffer, offset, length);
            for (int i = offset; i < offset + count; i++) {
              buffer[i] = buffer[i] == '\r' ? '\n' : buffer[i];
            }
            return count;
          }
        };
  }

  /** The same text in UTF-8. Bytes that are not valid may stay as they are. */
  public InputStream utf8() throws IOException {
    limits.require(Limit.FILE_SIZE, storedSize, path);
    return (head().isEmpty() || !carriageReturns) && charset().equals(UTF_8)
        ? bytes
        : ReaderInputStream.builder().setReader(text()).setCharset(UTF_8).get();
  }

  /** Whether {@link #head} is all of the text. */
  public boolean isShort() {
    return headBytes.length < HEAD;
  }

  /** The same text, line by line. */
  public Lines lines() throws IOException {
    return new Lines(utf8(), count -> limits.require(Limit.LINES, count, path));
  }

  /** The whole of a file that is not text. */
  public byte[] allBytes() throws IOException {
    return bytes.readAllBytes();
  }

  /** Why the text read so far ended early; null if it did not. */
  public @Nullable String damage() {
    return file.damage();
  }

  /** Reads to the end, so that a compressed file's checksum is verified. */
  public void drain() throws IOException {
    bytes.transferTo(OutputStream.nullOutputStream());
  }

  private Charset charset() {
    String mark = HexFormat.of().formatHex(headBytes, 0, Math.min(2, headBytes.length));
    return mark.equals("fffe") || mark.equals("feff") ? StandardCharsets.UTF_16 : UTF_8;
  }
}
