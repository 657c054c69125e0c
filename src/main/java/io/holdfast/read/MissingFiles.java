package io.holdfast.read;

import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Input;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.Unused;
import io.holdfast.evidence.Unused.Reason;
import io.holdfast.evidence.Warning;
import io.holdfast.read.core.DumpLayout;
import io.holdfast.read.core.DumpLayout.Role;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.FileNames;
import io.holdfast.read.core.InputFile;
import io.holdfast.read.core.ReadOptions;
import io.holdfast.source.Content;
import io.holdfast.source.Entry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Accounts for the files of a CI job that are empty or that CI has redacted. */
record MissingFiles(List<FileEvidence> all, ReadOptions options) {
  private static final String REDACTED = "This file contained potentially sensitive information";

  static boolean isRedacted(Content content) {
    return content.head().stripLeading().startsWith(REDACTED);
  }

  /** Returns the account of a redacted file, or nothing if its name suggests no evidence. */
  static List<FileEvidence> redacted(InputFile file, EvidenceBuilder builder) {
    String cause = "CI has removed this file's content";
    String name = file.entry().name();
    boolean buildLog = FileNames.isBuildLog(file.entry());
    if ((file.shouldHoldEvidence() && !name.startsWith("cluster-data"))
        || file.role() == Role.SUBJECTS
        || name.matches("(clusterserviceversions|machineconfigpools)\\.json|e2e-monitor-tests.*")
        || (buildLog && !DumpLayout.isOutputOfJobStep(file.entry()))) {
      builder.notUnderstood(Reason.REDACTED, 0, cause);
    } else if (file.mayHoldEvidence() || buildLog) {
      builder.warn(Warning.Code.REDACTED, 0, cause);
      builder.setAside(Reason.NO_EVIDENCE, "", 0);
    } else {
      return List.of();
    }
    return builder.build(Input.Status.REDACTED);
  }

  /** Sets aside each empty or redacted file whose evidence another input has. */
  static List<FileEvidence> replace(List<FileEvidence> all, ReadOptions options) {
    return all.stream().map(new MissingFiles(all, options)::replace).toList();
  }

  private FileEvidence replace(FileEvidence file) {
    Unused missing =
        file.unused().stream()
            .filter(part -> part.reason() == Reason.EMPTY || part.reason() == Reason.REDACTED)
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
        List.of(new Unused(Reason.REPLACED, "", 1, missing.source())));
  }

  private boolean isReplaced(Entry entry, Reason reason) {
    Instant stamp = FileNames.timestamp(entry);
    Stream<Coverage> wholeRuns =
        all.stream()
            .flatMap(file -> file.all(Coverage.class))
            .filter(
                coverage ->
                    coverage.extent() == Extent.COMPLETE || coverage.extent() == Extent.SPANS);
    if (stamp != null) {
      Duration lead = options.knowledge().get().origin().suiteStartsUpTo();
      return wholeRuns.anyMatch(
          coverage ->
              !stamp.isBefore(coverage.from().minus(lead)) && stamp.isBefore(coverage.to()));
    }
    if (reason == Reason.EMPTY) {
      return false;
    }
    return FileNames.isBuildLog(entry)
        ? wholeRuns.findAny().isPresent()
        : FileNames.isDump(entry)
            && all.stream()
                .flatMap(file -> file.all(Snapshot.class))
                .anyMatch(snapshot -> snapshot.subject().isOperator());
  }
}
