package io.holdfast.app;

import io.holdfast.replay.WhatIf;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.RuleText;
import io.holdfast.rules.load.OptionParser;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A digest of everything that a run's result depends on, other than the run's own files. */
final class FleetSettings {
  private FleetSettings() {}

  static String of(Replayer replayer, Inputs inputs) {
    Checker checker = replayer.checker();
    OptionParser.facts(inputs.overrides().facts(), checker.knowledge());
    RuleSet rules = checker.rules();
    return build()
        + "/"
        + SavedRuns.digest(
            Arrays.asList(
                    rules.rules().stream().map(FleetSettings::text).toList(),
                    rules.exceptions().stream().map(FleetSettings::text).toList(),
                    rules
                        .groups()
                        .map(group -> RuleText.of(group) + group.roster() + group.ifPresent())
                        .toList(),
                    rules.kinds().stream()
                        .map(
                            kind ->
                                List.of(
                                    kind.kind(),
                                    kind.signals(),
                                    kind.health().stream()
                                        .map(one -> one.level() + RuleText.of(one.when()))
                                        .toList()))
                        .toList(),
                    replayer.whatIfs().stream().map(WhatIf::toString).toList(),
                    checker.selection(),
                    checker.gate(),
                    inputs.overrides(),
                    inputs.pasteOptions(),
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
                        + one.selector().ifPresent()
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

  /** Includes subexpressions, so that the definition of a user's window is part of the digest. */
  private static List<String> text(Stream<Expr> expressions) {
    return expressions.flatMap(Expr::all).map(RuleText::of).toList();
  }

  /** Builds of one version can differ, so this is a digest of the jar's content. */
  private static String build() {
    try (JarFile jar =
        new JarFile(
            new File(Fleet.class.getProtectionDomain().getCodeSource().getLocation().toURI()),
            false)) {
      return SavedRuns.digest(
          jar.stream()
              .filter(entry -> entry.getName().matches("(io/holdfast|invariants)/.*"))
              .map(entry -> entry.getName() + entry.getCrc())
              .sorted()
              .collect(Collectors.joining()));
    } catch (IOException | URISyntaxException e) {
      return "unpackaged";
    }
  }
}
