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

/**
 * The files under one argument that were set aside whole. A dump has too many to keep one by one.
 */
final class SetAsideFiles {
  private final String argument;
  private final boolean listed;
  private final List<Unused> each = new ArrayList<>();
  private final UnusedParts counted = new UnusedParts();

  /** {@code listed} says that each is kept under its own path after all. */
  SetAsideFiles(String argument, boolean listed) {
    this.argument = argument;
    this.listed = listed;
  }

  void add(Entry entry, Unused.Reason reason) {
    add(new Unused(reason, "", 1, FileLocation.of(entry.path())));
  }

  void add(Unused part) {
    if (listed) {
      each.add(part);
    } else {
      counted.add(
          new Unused(part.reason(), part.detail(), part.count(), FileLocation.of(argument)));
    }
  }

  /** Empty if no file was set aside. */
  Optional<FileEvidence> evidence() {
    List<Unused> all =
        listed
            ? List.copyOf(each)
            : counted.list().stream()
                .sorted(Comparator.comparing(Unused::reason).thenComparing(Unused::detail))
                .toList();
    return all.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new FileEvidence(
                new Input(argument, InputFormat.FOLDER, Input.Status.SET_ASIDE),
                TimePrecision.DATED,
                List.of(),
                List.of(),
                all));
  }
}
