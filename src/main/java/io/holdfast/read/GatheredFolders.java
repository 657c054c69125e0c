package io.holdfast.read;

import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Unused;
import io.holdfast.evidence.Unused.Reason;
import io.holdfast.read.core.DumpLayout;
import io.holdfast.source.Entry;
import java.util.ArrayList;
import java.util.List;

/**
 * The folders that hold a dump or a CI job. These contain objects of every kind, which nobody chose
 * to have judged, so a failing object of an unjudged kind is only counted there.
 */
final class GatheredFolders {
  private final List<String> folders = new ArrayList<>();

  /** Adds the folder of a dump or a job, if the file's path shows one. */
  void detect(Entry entry) {
    String folder = contains(entry.path()) ? null : DumpLayout.dumpOrJobFolder(entry);
    if (folder != null) {
      folders.add(folder);
    }
  }

  FileEvidence setAsideUnjudged(FileEvidence file) {
    if (file.unused().isEmpty() || !contains(file.input().path())) {
      return file;
    }
    List<Unused> parts = file.unused().stream().map(GatheredFolders::asGathered).toList();
    return new FileEvidence(
        file.input(), file.clock(), file.observations(), file.warnings(), parts);
  }

  private static Unused asGathered(Unused part) {
    return switch (part.reason()) {
      case OTHER_KIND -> new Unused(Reason.GATHERED, part.detail(), part.count(), part.source());
      case NOT_JUDGED -> new Unused(Reason.GATHERED, "", part.count(), part.source());
      default -> part;
    };
  }

  private boolean contains(String path) {
    return folders.stream().anyMatch(path::startsWith);
  }
}
