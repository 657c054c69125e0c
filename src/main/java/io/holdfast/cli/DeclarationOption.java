package io.holdfast.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The rule files of a command that judges nothing. */
final class DeclarationOption {
  @Option(
      names = "--rules",
      paramLabel = "NAME|FILE|DIR",
      description = "Use the kinds that these rule files name and declare. Repeatable.")
  List<String> files = new ArrayList<>();
}
