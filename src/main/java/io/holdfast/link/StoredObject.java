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
 * An object as a listing describes it. The size and the checksums describe its stored bytes; an
 * unlisted checksum is empty. {@code toString} is part of the cache key and of the stamp of saved
 * results, so renaming a component invalidates both.
 *
 * @param packed whether it is stored as gzip, whatever its name (Content-Encoding)
 */
record StoredObject(
    String bucket,
    String name,
    long size,
    String generation,
    String crc32c,
    String md5,
    boolean packed) {
  /** Whether the metadata distinguishes this object from a later one of the same name. */
  boolean isIdentified() {
    return !(generation + crc32c + md5).isEmpty();
  }

  /** Whether a file holds this object: as stored, or compressed or decompressed in transit. */
  boolean matchesFile(FileChannel file) throws IOException {
    if (matches(readFromStart(file))) {
      return true;
    }
    boolean gzip = Arrays.equals(readFromStart(file).readNBytes(2), new byte[] {0x1f, (byte) 0x8b});
    if (!gzip) {
      // The decompressed bytes have no checksum. This rejects a captive portal's page, and the
      // reader detects truncation.
      String head =
          new String(readFromStart(file).readNBytes(100), UTF_8).strip().toLowerCase(Locale.ROOT);
      return packed
          && !head.startsWith("<html")
          && !head.startsWith("<!doctype html")
          && file.size() > size / 2 - 32;
    }
    try {
      return matches(new GZIPInputStream(readFromStart(file)));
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

  static InputStream readFromStart(FileChannel file) throws IOException {
    return Channels.newInputStream(file.position(0));
  }
}
