package io.holdfast.cli;

import io.holdfast.diagnosis.KnownCauses;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The user's own files of known causes. */
final class CausesOption {
  @Option(
      names = "--causes",
      paramLabel = "FILE",
      description = "Add the known causes and remedies in this file. Repeatable.")
  List<Path> files = new ArrayList<>();

  KnownCauses load() {
    return KnownCauses.with(files);
  }
}
