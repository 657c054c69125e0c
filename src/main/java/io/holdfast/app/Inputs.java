package io.holdfast.app;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.Unused;
import io.holdfast.evidence.UserOverrides;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.read.InputReader;
import io.holdfast.read.core.PasteOptions;
import io.holdfast.read.core.ReadOptions;
import io.holdfast.read.dump.Clusters;
import io.holdfast.rules.load.RuleLoader;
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
 */
public record Inputs(
    Sources sources,
    @Nullable String cluster,
    UserOverrides given,
    PasteOptions hints,
    boolean assume,
    boolean listFiles) {
  ClusterEvidence read() {
    UserOverrides checked =
        new UserOverrides(
            given.facts().isEmpty()
                ? Map.of()
                : RuleLoader.facts(given.facts(), OpenShiftKnowledge.builtIn()),
            given.assumeUpgrade(),
            given.year(),
            given.capturedAt());
    try {
      return Clusters.choose(
          InputReader.read(
              sources,
              checked,
              new ReadOptions(
                  sources.budget(),
                  hints,
                  () -> OpenShiftKnowledge.builtIn().evidence(),
                  listFiles)),
          cluster);
    } finally {
      sources.finished();
    }
  }

  /** False if all of it is set aside once read, as prose is. */
  boolean mayHoldEvidence() {
    try {
      return read().evidence().stream()
          .anyMatch(
              file ->
                  !file.observations().isEmpty()
                      || file.unused().stream()
                          .anyMatch(
                              part ->
                                  !part.isSetAside()
                                      && part.reason() != Unused.Reason.EMPTY
                                      && part.reason() != Unused.Reason.NOT_JUDGED));
    } catch (BadInputException e) {
      return true;
    }
  }
}
