package io.holdfast.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;
import java.util.zip.CRC32C;
import java.util.zip.GZIPInputStream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * An object as a listing describes it. The size and the checksums are of its stored bytes, and
 * those that are not listed are empty.
 *
 * @param packed whether it is stored as gzip, under a name that does not say so
 */
record StoredObject(
    String bucket,
    String name,
    long size,
    String generation,
    String crc32c,
    String md5,
    boolean packed) {
  /** Whether a later object of the same name would be told from this one. */
  boolean isIdentified() {
    return !(generation + crc32c + md5).isEmpty();
  }

  /**
   * Whether a file is this object: as it is stored, or as a server may pack or unpack it on the
   * way.
   */
  boolean isIn(FileChannel file) throws IOException {
    if (matches(from(file))) {
      return true;
    }
    boolean gzip = Arrays.equals(from(file).readNBytes(2), new byte[] {0x1f, (byte) 0x8b});
    if (!gzip) {
      // Nothing describes the unpacked bytes. This keeps a portal's page out, and the reader
      // notices a cut.
      String head = new String(from(file).readNBytes(100), UTF_8).strip().toLowerCase(Locale.ROOT);
      return packed
          && !head.startsWith("<html")
          && !head.startsWith("<!doctype html")
          && file.size() > size / 2 - 32;
    }
    try {
      return matches(new GZIPInputStream(from(file)));
    } catch (IOException e) {
      return false;
    }
  }

  private boolean matches(InputStream in) throws IOException {
    CRC32C crc = new CRC32C();
    MessageDigest digest = DigestUtils.getMd5Digest();
    byte[] buffer = new byte[1 << 16];
    long length = 0;
    for (int count = in.read(buffer); count >= 0 && length <= size; count = in.read(buffer)) {
      length += count;
      crc.update(buffer, 0, count);
      digest.update(buffer, 0, crc32c.isEmpty() ? count : 0);
    }
    Base64.Encoder base64 = Base64.getEncoder();
    return length == size
        && (!crc32c.isEmpty()
            ? crc32c.equals(
                base64.encodeToString(ByteBuffer.allocate(4).putInt((int) crc.getValue()).array()))
            : md5.isEmpty() || md5.equals(base64.encodeToString(digest.digest())));
  }

  static InputStream from(FileChannel file) throws IOException {
    return Channels.newInputStream(file.position(0));
  }
}
