package io.holdfast.read;

import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.Unused;
import io.holdfast.read.core.FileNames;
import io.holdfast.read.core.ReadOptions;
import io.holdfast.source.Entry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * Sets an empty or redacted file of a job aside if another input has the evidence that it lacks.
 */
final class MissingFiles {
  private final List<FileEvidence> all;
  private final ReadOptions options;

  private MissingFiles(List<FileEvidence> all, ReadOptions options) {
    this.all = all;
    this.options = options;
  }

  static List<FileEvidence> replace(List<FileEvidence> all, ReadOptions options) {
    return all.stream().map(new MissingFiles(all, options)::replace).toList();
  }

  private FileEvidence replace(FileEvidence file) {
    Unused missing =
        file.unused().stream()
            .filter(
                part ->
                    part.reason() == Unused.Reason.EMPTY || part.reason() == Unused.Reason.REDACTED)
            .findFirst()
            .orElse(null);
    if (missing == null || !isReplaced(Entry.named(file.input().path()), missing.reason())) {
      return file;
    }
    return new FileEvidence(
        file.input(),
        file.clock(),
        file.observations(),
        List.of(missing.warning()),
        List.of(new Unused(Unused.Reason.REPLACED, "", 1, missing.source())));
  }

  private boolean isReplaced(Entry entry, Unused.Reason reason) {
    Instant stamp = FileNames.stamp(entry);
    Stream<Coverage> whole =
        all.stream()
            .flatMap(file -> file.all(Coverage.class))
            .filter(watch -> watch.extent() == Extent.COMPLETE || watch.extent() == Extent.SPANS);
    if (stamp != null) {
      Duration lead = options.knowledge().get().origin().suiteStartsUpTo();
      return whole.anyMatch(
          watch -> !stamp.isBefore(watch.from().minus(lead)) && stamp.isBefore(watch.to()));
    }
    if (reason == Unused.Reason.EMPTY) {
      return false;
    }
    return FileNames.isBuildLog(entry)
        ? whole.findAny().isPresent()
        : FileNames.isDump(entry)
            && all.stream()
                .flatMap(file -> file.all(Snapshot.class))
                .anyMatch(snapshot -> snapshot.subject().isOperator());
  }
}
