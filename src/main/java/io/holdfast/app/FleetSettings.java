package io.holdfast.app;

import io.holdfast.replay.WhatIf;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.RuleText;
import io.holdfast.rules.load.RuleLoader;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Everything but the run itself that a run's result depends on, as one short text. */
final class FleetSettings {
  private FleetSettings() {}

  static String of(Replayer replayer, Inputs inputs) {
    Checker checker = replayer.checker();
    RuleLoader.facts(inputs.given().facts(), checker.knowledge());
    RuleSet rules = checker.rules();
    return build()
        + "/"
        + SavedRuns.digest(
            Arrays.asList(
                    rules.rules().stream().map(FleetSettings::text).toList(),
                    rules.exceptions().stream().map(FleetSettings::text).toList(),
                    replayer.whatIfs().stream().map(WhatIf::toString).toList(),
                    checker.narrowing(),
                    checker.gate(),
                    inputs.given(),
                    inputs.hints(),
                    inputs.cluster(),
                    inputs.assume())
                .toString());
  }

  private static String text(Rule rule) {
    return rule.id()
        + rule.suite()
        + rule.exceptable()
        + rule.cases().stream()
            .map(
                one ->
                    RuleText.keys(one).toString()
                        + one.selector().roster()
                        + text(one.expressions()))
            .toList();
  }

  private static String text(Exemption exception) {
    return exception.id()
        + RuleText.globs(" of ", exception.rules())
        + RuleText.globs(" for ", exception.subjects())
        + RuleText.keys(exception)
        + text(Stream.of(exception.during(), exception.measure()).filter(Objects::nonNull));
  }

  /** An expression names a window of the user's, so what that stands for is spelled out too. */
  private static List<String> text(Stream<Expr> expressions) {
    return expressions.flatMap(Expr::all).map(RuleText::of).toList();
  }

  /** Builds of one version number can differ, so the jar's own content stands for the version. */
  private static String build() {
    try (JarFile jar =
        new JarFile(
            new File(Fleet.class.getProtectionDomain().getCodeSource().getLocation().toURI()),
            false)) {
      return SavedRuns.digest(
          jar.stream()
              .filter(
                  entry ->
                      entry.getName().startsWith("io/holdfast/")
                          || entry.getName().startsWith("invariants/"))
              .map(entry -> entry.getName() + entry.getCrc())
              .sorted()
              .collect(Collectors.joining()));
    } catch (IOException | URISyntaxException e) {
      return "unpackaged";
    }
  }
}
