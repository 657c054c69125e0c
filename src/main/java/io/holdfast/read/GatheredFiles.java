package io.holdfast.read;

import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Unused;
import io.holdfast.evidence.Unused.Reason;

/**
 * A dump or a CI job contains things that nobody chose to have judged. So in its files, something
 * that shows a failure and that no rule can judge is only counted.
 */
final class GatheredFiles {
  private GatheredFiles() {}

  static FileEvidence withUnjudgedSetAside(FileEvidence file) {
    return new FileEvidence(
        file.input(),
        file.clock(),
        file.observations(),
        file.warnings(),
        file.unused().stream().map(GatheredFiles::asGathered).toList());
  }

  private static Unused asGathered(Unused part) {
    return switch (part.reason()) {
      case OTHER_KIND -> new Unused(Reason.GATHERED, part.detail(), part.count(), part.source());
      case NOT_JUDGED -> new Unused(Reason.GATHERED, "", part.count(), part.source());
      default -> part;
    };
  }
}
