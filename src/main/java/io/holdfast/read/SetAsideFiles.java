package io.holdfast.read;

import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Input;
import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.evidence.Unused;
import io.holdfast.read.core.UnusedParts;
import io.holdfast.source.Entry;
import io.holdfast.timeline.FileLocation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The files under one argument that were set aside. A dump has so many that they are counted. */
final class SetAsideFiles {
  private final String argument;
  private final boolean listFiles;
  private final List<Unused> listed = new ArrayList<>();
  private final UnusedParts counted = new UnusedParts();

  /** With {@code listFiles}, each file is kept under its own path instead. */
  SetAsideFiles(String argument, boolean listFiles) {
    this.argument = argument;
    this.listFiles = listFiles;
  }

  void add(Entry entry, Unused.Reason reason) {
    add(new Unused(reason, "", 1, FileLocation.of(entry.path())));
  }

  void add(Unused part) {
    if (listFiles) {
      listed.add(part);
    } else {
      counted.add(
          new Unused(part.reason(), part.detail(), part.count(), FileLocation.of(argument)));
    }
  }

  /** Empty if no file was set aside. */
  Optional<FileEvidence> evidence() {
    List<Unused> all =
        listFiles
            ? List.copyOf(listed)
            : counted.list().stream()
                .sorted(Comparator.comparing(Unused::reason).thenComparing(Unused::detail))
                .toList();
    Input input = new Input(argument, InputFormat.FOLDER, Input.Status.SET_ASIDE);
    return all.isEmpty()
        ? Optional.empty()
        : Optional.of(new FileEvidence(input, TimePrecision.DATED, List.of(), List.of(), all));
  }
}
