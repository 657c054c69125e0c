package io.holdfast.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The choice of subjects. */
final class SubjectOption {
  @Option(
      names = "--subject",
      paramLabel = "GLOB",
      description = "Only these subjects, by short name or by id. Repeatable.")
  List<String> globs = new ArrayList<>();
}
