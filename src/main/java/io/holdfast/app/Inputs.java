package io.holdfast.app;

import io.holdfast.read.Clusters;
import io.holdfast.read.Hints;
import io.holdfast.read.Intake;
import io.holdfast.rules.BuiltIn;
import io.holdfast.rules.RuleLoader;
import io.holdfast.source.Sources;
import io.holdfast.timeline.Dossier;
import io.holdfast.timeline.Given;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to read, and how.
 *
 * @param cluster which cluster of a dump that holds several
 * @param assume whether a condition with no record may be taken to keep its normal value
 */
public record Inputs(
    Sources sources, @Nullable String cluster, Given given, Hints hints, boolean assume) {
  Dossier read() {
    Given checked =
        new Given(
            given.facts().isEmpty()
                ? Map.of()
                : RuleLoader.facts(given.facts(), BuiltIn.knowledge()),
            given.assumeUpgrade(),
            given.year(),
            given.capturedAt());
    try {
      return Clusters.choose(Intake.read(sources, checked, hints), cluster);
    } finally {
      sources.finished();
    }
  }
}
