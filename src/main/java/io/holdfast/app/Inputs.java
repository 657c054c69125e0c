package io.holdfast.app;

import io.holdfast.derive.Deriver;
import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.KindRequest;
import io.holdfast.evidence.Unused;
import io.holdfast.evidence.UserOverrides;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.read.InputReader;
import io.holdfast.read.core.KindFilter;
import io.holdfast.read.core.PasteOptions;
import io.holdfast.read.core.ReadOptions;
import io.holdfast.read.dump.Clusters;
import io.holdfast.recording.Recording;
import io.holdfast.redact.Redactor;
import io.holdfast.rules.load.OptionParser;
import io.holdfast.source.Sources;
import io.holdfast.timeline.BadInputException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to read, and how.
 *
 * @param cluster which cluster of a dump that holds several
 * @param assume whether a condition with no record may be taken to keep its normal value
 * @param listFiles whether each file that is set aside is named, and not only counted
 * @param redactor learns the names in the evidence; null unless the reports are redacted
 */
public record Inputs(
    Sources sources,
    @Nullable String cluster,
    UserOverrides overrides,
    PasteOptions pasteOptions,
    boolean assume,
    boolean listFiles,
    @Nullable Redactor redactor) {
  /** The same inputs, whose names another redactor learns. */
  Inputs with(Redactor other) {
    return new Inputs(sources, cluster, overrides, pasteOptions, assume, listFiles, other);
  }

  ClusterEvidence read(KindRequest request) {
    UserOverrides checked =
        new UserOverrides(
            overrides.facts().isEmpty()
                ? Map.of()
                : OptionParser.facts(overrides.facts(), OpenShiftKnowledge.builtIn()),
            overrides.assumeUpgrade(),
            overrides.year(),
            overrides.capturedAt());
    ReadOptions options =
        new ReadOptions(
            sources.limits(),
            pasteOptions,
            () -> OpenShiftKnowledge.builtIn().evidence(),
            listFiles,
            new KindFilter(request));
    try {
      ClusterEvidence all = InputReader.read(sources, checked, options);
      if (redactor != null) {
        redactor.learn(all);
      }
      return Clusters.choose(all, cluster);
    } finally {
      sources.finished();
    }
  }

  Recording derive(KindRequest request) {
    return derive(read(request));
  }

  Recording derive(ClusterEvidence evidence) {
    return Deriver.derive(evidence, OpenShiftKnowledge.builtIn(), assume);
  }

  /** Reads the inputs. Returns false if they contain only ignored content, such as prose. */
  boolean mayHoldEvidence() {
    try {
      return read(KindRequest.NONE).evidence().stream().anyMatch(Inputs::mayHoldEvidence);
    } catch (BadInputException e) {
      return true;
    }
  }

  private static boolean mayHoldEvidence(FileEvidence file) {
    return !file.observations().isEmpty()
        || file.unused().stream()
            .filter(part -> !part.isSetAside())
            .map(Unused::reason)
            .anyMatch(
                reason -> reason != Unused.Reason.EMPTY && reason != Unused.Reason.NOT_JUDGED);
  }
}
