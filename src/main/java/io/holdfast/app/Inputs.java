package io.holdfast.app;

import io.holdfast.read.Intake;
import io.holdfast.rules.RuleLoader;
import io.holdfast.timeline.Dossier;
import io.holdfast.timeline.Given;
import io.holdfast.timeline.Knowledge;
import java.io.InputStream;
import java.util.List;

/**
 * What to read, and how.
 *
 * @param arguments files, folders, and {@code -} for standard input
 * @param assume whether a condition with no record may be taken to keep its normal value
 */
public record Inputs(
    List<String> arguments, InputStream standardInput, Given given, boolean assume) {
  Dossier read(Knowledge knowledge) {
    Given checked =
        new Given(
            RuleLoader.facts(given.facts(), knowledge),
            given.assumeUpgrade(),
            given.year(),
            given.capturedAt());
    return Intake.read(arguments, standardInput, checked);
  }
}
