package io.holdfast.source;

import io.holdfast.timeline.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Passes a file to the visitor or, if it is an archive, each file in it. */
record ArchiveWalker(Sources.Visitor visitor, LimitTracker limits) {
  /** {@code size} is 0 if it is not known. */
  void open(Entry entry, InputStream raw, long size, int depth) throws IOException {
    try (DecompressedFile file =
        new DecompressedFile(raw, size, depth == 0, entry.path(), limits)) {
      read(entry, file, size, depth);
    }
  }

  private void read(Entry entry, DecompressedFile file, long size, int depth) throws IOException {
    Optional<Archive> archive =
        Archive.open(file, count -> limits.addDecompressed(count, entry.path()));
    if (archive.isEmpty()) {
      visitor.file(entry, new Content(file, entry.path(), size, limits));
      return;
    }
    limits.require(Limit.ARCHIVE_DEPTH, depth + 1L, entry.path());
    String damage = members(entry, archive.get(), depth + 1);
    while (damage == null && archive.get() instanceof Archive.Tar && file.skipZeros()) {
      // Tars that were joined with cat.
      archive = Archive.open(file, count -> limits.addDecompressed(count, entry.path()));
      if (archive.isEmpty()) {
        break;
      }
      damage = members(entry, archive.get(), depth + 1);
    }
    if (damage == null) {
      // The checksum of the compression comes after the archive's own end.
      file.bytes().transferTo(OutputStream.nullOutputStream());
    }
    damage = file.damage() != null ? file.damage() : damage;
    if (damage != null) {
      visitor.damagedArchive(entry, damage);
    }
  }

  /** Returns why the archive ended early, or null if it did not. */
  private @Nullable String members(Entry entry, Archive archive, int depth) throws IOException {
    String last = null;
    while (true) {
      Archive.Member member;
      try {
        member = archive.next();
      } catch (BadInputException e) {
        throw e;
      } catch (IOException | RuntimeException e) {
        String where = last == null ? "" : ", in or after " + last;
        return "damaged " + archive.label() + where + ": " + IoMessages.ofDecoder(e);
      }
      if (member == null) {
        return null;
      }
      limits.addEntry(entry.path());
      last = member.name();
      Entry inner = entry.member(last);
      if (member.content() != null && visitor.wants(inner)) {
        open(inner, member.content(), member.size(), depth);
      } else if (member.leadsOutside() && visitor.wants(inner)) {
        visitor.notFollowed(inner, "a link that leads out of the archive is not followed");
      }
    }
  }
}
