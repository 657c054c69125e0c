package io.holdfast.cli;

import io.holdfast.rules.load.RuleLoader;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The choice of rules and exceptions. */
final class RuleOptions {
  @Option(
      names = "--rules",
      paramLabel = "NAME|FILE|DIR",
      description = "Use these rules instead of the set 'default'. Repeatable.")
  List<String> rules = new ArrayList<>();

  @Option(
      names = "--assert",
      paramLabel = "TEXT",
      description = "Use the rule 'A while B' instead of the set 'default'. Repeatable.")
  List<String> assertions = new ArrayList<>();

  @Option(
      names = "--exceptions",
      paramLabel = "FILE",
      description = "Add the exceptions in this file. Repeatable.")
  List<String> exceptions = new ArrayList<>();

  @Option(
      names = "--without-exception",
      paramLabel = "ID",
      description = "Drop this exception. Repeatable.")
  List<String> withoutExceptions = new ArrayList<>();

  @Option(names = "--no-exceptions", description = "Drop all exceptions.")
  boolean noExceptions;

  @Option(
      names = "--only",
      paramLabel = "GLOB",
      description = "Only the rules with these ids. Repeatable.")
  List<String> only = new ArrayList<>();

  @Option(
      names = "--skip",
      paramLabel = "GLOB",
      description = "Not the rules with these ids. Repeatable.")
  List<String> skip = new ArrayList<>();

  RuleLoader.Choice choice() {
    return new RuleLoader.Choice(rules, assertions, exceptions, withoutExceptions, noExceptions);
  }
}
