package io.holdfast.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The text of one file, unpacked and decoded. Reading never fails: the text ends where the damage
 * begins, and {@link #damage} then says what it was.
 */
public final class Content {
  private static final int BUFFER = 1 << 16;
  private static final int HEAD = 1 << 16;
  private static final int DEEPEST = 5;

  private final List<Salvaged> layers = new ArrayList<>();
  private final BufferedInputStream bytes;
  private final Charset charset;
  private final String head;

  public Content(InputStream raw) throws IOException {
    BufferedInputStream in = layer(raw, "cannot be read");
    while (startsWith(in, 0x1f, 0x8b) && layers.size() <= DEEPEST) {
      in = layer(gunzip(in), "damaged gzip");
    }
    bytes = in;
    charset = takeByteOrderMark(in);
    head = new String(peek(in, HEAD), charset);
  }

  /** The start of the text, by which its format is chosen. */
  public String head() {
    return head;
  }

  /** The text from its start. Bytes that are not valid become replacement characters. */
  public Reader text() {
    return new InputStreamReader(bytes, charset);
  }

  /** Why the text read so far ended early; null if it did not. */
  public @Nullable String damage() {
    return layers.stream().map(Salvaged::damage).filter(Objects::nonNull).findFirst().orElse(null);
  }

  /** Reads to the end, where a compressed file has its checksum. */
  public void drain() throws IOException {
    bytes.transferTo(OutputStream.nullOutputStream());
  }

  private BufferedInputStream layer(InputStream in, String what) {
    Salvaged salvaged = new Salvaged(in, what);
    layers.add(salvaged);
    return new BufferedInputStream(salvaged, BUFFER);
  }

  private static InputStream gunzip(InputStream in) throws IOException {
    try {
      return GzipCompressorInputStream.builder()
          .setInputStream(in)
          .setDecompressConcatenated(true)
          .get();
    } catch (IOException e) {
      throw new IOException("damaged gzip: " + Causes.of(e), e);
    }
  }

  private static Charset takeByteOrderMark(BufferedInputStream in) throws IOException {
    if (startsWith(in, 0xef, 0xbb, 0xbf)) {
      in.skipNBytes(3);
    } else if (startsWith(in, 0xff, 0xfe) || startsWith(in, 0xfe, 0xff)) {
      return StandardCharsets.UTF_16;
    }
    return UTF_8;
  }

  private static boolean startsWith(BufferedInputStream in, int... magic) throws IOException {
    byte[] first = peek(in, magic.length);
    return first.length == magic.length
        && IntStream.range(0, magic.length).allMatch(i -> (first[i] & 0xff) == magic[i]);
  }

  private static byte[] peek(BufferedInputStream in, int length) throws IOException {
    in.mark(length);
    byte[] first = in.readNBytes(length);
    in.reset();
    return first;
  }
}
