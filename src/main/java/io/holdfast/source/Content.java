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
 * The text of one file, unpacked and decoded. Reading never fails: the text ends where the damage
 * begins, and {@link #damage} then says what it was.
 */
public final class Content {
  /** How many bytes {@link #head} is made of, at most. */
  public static final int HEAD = 1 << 16;

  private final DecompressedFile unpacked;
  private final InputStream bytes;
  private final byte[] first;
  private @Nullable String head;

  /** Whether its lines end in a carriage return alone. */
  private boolean returns;

  private long size;
  private final long stored;
  private final String path;
  private final LimitTracker budget;

  /** {@code stored} is the file's size as it is kept, or 0 if that is not known. */
  Content(DecompressedFile unpacked, String path, long stored, LimitTracker budget)
      throws IOException {
    this.stored = stored;
    this.path = path;
    this.budget = budget;
    this.unpacked = unpacked;
    if (HexFormat.of().formatHex(unpacked.peek(3)).equals("efbbbf")) {
      unpacked.bytes().skipNBytes(3);
    }
    this.first = unpacked.peek(HEAD);
    this.bytes =
        new CountingStream(
            unpacked.bytes(),
            count -> {
              size += count;
              budget.require(Limit.FILE_SIZE, size, path);
            });
  }

  /** A file that is no archive, under the usual limits. */
  public static Content of(InputStream raw, String path) throws IOException {
    LimitTracker budget = new LimitTracker(Map.of());
    return new Content(new DecompressedFile(raw, 0, false, path, budget), path, 0, budget);
  }

  /** The start of the text, by which its format is chosen. */
  public String head() {
    if (head == null) {
      String text = new String(first, charset());
      returns = text.indexOf('\n') < 0 && text.indexOf('\r') >= 0;
      head = returns ? text.replace('\r', '\n') : text;
    }
    return head;
  }

  /** The text from its start. Bytes that are not valid become replacement characters. */
  public Reader text() {
    budget.require(Limit.FILE_SIZE, stored, path);
    Reader text = new InputStreamReader(bytes, charset());
    return head().isEmpty() || !returns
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
    budget.require(Limit.FILE_SIZE, stored, path);
    return (head().isEmpty() || !returns) && charset().equals(UTF_8)
        ? bytes
        : ReaderInputStream.builder().setReader(text()).setCharset(UTF_8).get();
  }

  /** Whether {@link #head} is all of the text. */
  public boolean isShort() {
    return first.length < HEAD;
  }

  /** The same text, line by line. */
  public Lines lines() throws IOException {
    return new Lines(utf8(), count -> budget.require(Limit.LINES, count, path));
  }

  /** The whole of a file that is not text. */
  public byte[] allBytes() throws IOException {
    return bytes.readAllBytes();
  }

  /** Why the text read so far ended early; null if it did not. */
  public @Nullable String damage() {
    return unpacked.damage();
  }

  /** Reads to the end, where a compressed file has its checksum. */
  public void drain() throws IOException {
    bytes.transferTo(OutputStream.nullOutputStream());
  }

  private Charset charset() {
    String mark = HexFormat.of().formatHex(first, 0, Math.min(2, first.length));
    return mark.equals("fffe") || mark.equals("feff") ? StandardCharsets.UTF_16 : UTF_8;
  }
}
