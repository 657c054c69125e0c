package io.holdfast.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** A tar or a zip, read once from its first file to its last. Links in it are not followed. */
sealed interface Archive {
  /** Enough bytes to know an archive by. */
  int MAGIC = 1024;

  static Optional<Archive> open(DecompressedFile file, LongConsumer unpacked) throws IOException {
    byte[] first = file.peek(MAGIC);
    if (ZipArchiveInputStream.matches(first, first.length)) {
      return Optional.of(new Zip(file.bytes(), unpacked));
    }
    return TarArchiveInputStream.matches(first, first.length)
        ? Optional.of(new Tar(file.bytes()))
        : Optional.empty();
  }

  String label();

  /** Moves to the next entry; null after the last. Throws if the archive lacks its end. */
  @Nullable Member next() throws IOException;

  /** An entry. Only a plain file has content, and only a symbolic link a target. */
  record Member(String name, long size, @Nullable InputStream content, String target) {
    /** Whether it is a link to something that the archive cannot hold. */
    boolean leadsOutside() {
      String folder = name.substring(0, name.lastIndexOf('/') + 1);
      return !target.isEmpty()
          && (target.startsWith("/") || FilenameUtils.normalize(folder + target) == null);
    }

    static Member of(ArchiveEntry entry, boolean plain, InputStream content) {
      String name = entry.getName().replace('\\', '/').replaceFirst("^(\\.?/)++", "");
      return new Member(
          name,
          Math.max(0, entry.getSize()),
          plain && !entry.isDirectory() ? content : null,
          entry instanceof TarArchiveEntry tar && tar.isSymbolicLink() ? tar.getLinkName() : "");
    }
  }

  /** A tar of any dialect. */
  final class Tar implements Archive {
    private final TarArchiveInputStream in;
    private boolean closed;

    Tar(InputStream bytes) {
      // The library takes the end of the stream for the end of the archive.
      this.in =
          new TarArchiveInputStream(bytes, UTF_8.name()) {
            @Override
            protected boolean isEOFRecord(byte @Nullable [] block) {
              boolean end = super.isEOFRecord(block);
              closed |= end && block != null;
              return end;
            }
          };
    }

    @Override
    public String label() {
      return "tar";
    }

    @Override
    public @Nullable Member next() throws IOException {
      TarArchiveEntry entry = in.getNextEntry();
      if (entry == null && !closed) {
        throw new EOFException();
      }
      if (entry != null && !entry.isCheckSumOK()) {
        throw new IOException("a header has a wrong checksum");
      }
      return entry == null
          ? null
          : Member.of(entry, entry.isFile() && !entry.isLink() && !entry.isSymbolicLink(), in);
    }
  }

  /** A zip. The library checks neither its checksums nor that it has an end. */
  final class Zip implements Archive {
    private final CountingStream packed;
    private final ZipArchiveInputStream in;
    private final CRC32 checksum = new CRC32();
    private final InputStream content;
    private @Nullable ZipArchiveEntry current;

    Zip(InputStream bytes, LongConsumer unpacked) {
      this.packed = new CountingStream(bytes, count -> {});
      this.in = new ZipArchiveInputStream(packed, UTF_8.name(), true, true);
      this.content = new CheckedInputStream(new CountingStream(in, unpacked), checksum);
    }

    @Override
    public String label() {
      return "zip";
    }

    @Override
    public @Nullable Member next() throws IOException {
      ZipArchiveEntry before = current;
      if (before != null) {
        content.transferTo(OutputStream.nullOutputStream());
      }
      // The inflater reads ahead, and so meets the end of a small zip early.
      packed.metEnd();
      current = in.getNextEntry();
      if (current == null && packed.metEnd()) {
        throw new EOFException();
      }
      if (before != null && before.getCrc() != checksum.getValue()) {
        throw new IOException(before.getName() + " has a wrong checksum");
      }
      checksum.reset();
      return current == null ? null : Member.of(current, true, content);
    }
  }
}
