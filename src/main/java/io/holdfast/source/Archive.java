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

/** A tar or zip archive, read once from its first entry to its last. Links are not followed. */
sealed interface Archive {
  /** The number of bytes that is enough to recognize an archive. */
  int SIGNATURE_LENGTH = 1024;

  static Optional<Archive> open(DecompressedFile file, LongConsumer byteCounter)
      throws IOException {
    byte[] first = file.peek(SIGNATURE_LENGTH);
    if (ZipArchiveInputStream.matches(first, first.length)) {
      return Optional.of(new Zip(file.bytes(), byteCounter));
    }
    return TarArchiveInputStream.matches(first, first.length)
        ? Optional.of(new Tar(file.bytes()))
        : Optional.empty();
  }

  String label();

  /** Moves to the next entry; null after the last. Throws if the archive lacks its end. */
  @Nullable Member next() throws IOException;

  /** An entry. Only a regular file has content, and only a symbolic link has a target. */
  record Member(String name, long size, @Nullable InputStream content, String target) {
    /** Whether this is a symbolic link whose target lies outside the archive. */
    boolean leadsOutside() {
      String folder = name.substring(0, name.lastIndexOf('/') + 1);
      return !target.isEmpty()
          && (target.startsWith("/") || FilenameUtils.normalize(folder + target) == null);
    }

    static Member of(ArchiveEntry entry, boolean regularFile, InputStream content) {
      String name = entry.getName().replace('\\', '/').replaceFirst("^(\\.?/)++", "");
      return new Member(
          name,
          Math.max(0, entry.getSize()),
          regularFile && !entry.isDirectory() ? content : null,
          entry instanceof TarArchiveEntry tar && tar.isSymbolicLink() ? tar.getLinkName() : "");
    }
  }

  /** A tar of any dialect. */
  final class Tar implements Archive {
    private final TarArchiveInputStream in;
    private boolean sawEndMarker;

    Tar(InputStream bytes) {
      // The library takes the end of the stream for the end of the archive.
      this.in =
          new TarArchiveInputStream(bytes, UTF_8.name()) {
            @Override
            protected boolean isEOFRecord(byte @Nullable [] block) {
              boolean end = super.isEOFRecord(block);
              sawEndMarker |= end && block != null;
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
      if (entry == null && !sawEndMarker) {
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

  /** A zip. The library verifies neither the checksums nor that the archive is complete. */
  final class Zip implements Archive {
    private final CountingStream compressed;
    private final ZipArchiveInputStream in;
    private final CRC32 checksum = new CRC32();
    private final InputStream content;
    private @Nullable ZipArchiveEntry current;

    Zip(InputStream bytes, LongConsumer byteCounter) {
      this.compressed = new CountingStream(bytes, count -> {});
      this.in = new ZipArchiveInputStream(compressed, UTF_8.name(), true, true);
      this.content = new CheckedInputStream(new CountingStream(in, byteCounter), checksum);
    }

    @Override
    public String label() {
      return "zip";
    }

    @Override
    public @Nullable Member next() throws IOException {
      ZipArchiveEntry previous = current;
      if (previous != null) {
        content.transferTo(OutputStream.nullOutputStream());
      }
      // The inflater reads ahead and hits the end of a small zip early, so clear the flag first.
      compressed.checkAndClearEnd();
      current = in.getNextEntry();
      if (current == null && compressed.checkAndClearEnd()) {
        throw new EOFException();
      }
      if (previous != null && previous.getCrc() != checksum.getValue()) {
        throw new IOException(previous.getName() + " has a wrong checksum");
      }
      checksum.reset();
      return current == null ? null : Member.of(current, true, content);
    }
  }
}
