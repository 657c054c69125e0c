package io.holdfast.read;

import io.holdfast.source.Entry;
import io.holdfast.timeline.Dossier;
import io.holdfast.timeline.Evidence;
import io.holdfast.timeline.Input;
import io.holdfast.timeline.Observation;
import io.holdfast.timeline.Observation.Extent;
import io.holdfast.timeline.Observation.Watch;
import io.holdfast.timeline.Source;
import io.holdfast.timeline.Warning;
import java.util.ArrayList;
import java.util.List;

/** Collects what a reader finds in one file. */
final class Findings {
  private final Entry entry;
  private final List<Observation> observations = new ArrayList<>();
  private final List<Warning> warnings = new ArrayList<>();
  private final List<Dossier> saved = new ArrayList<>();
  private String format = "unknown";
  private boolean yearless;
  private boolean damaged;

  Findings(Entry entry) {
    this.entry = entry;
  }

  Entry entry() {
    return entry;
  }

  Source source(int line) {
    return new Source(entry.path(), line);
  }

  void add(Observation observation) {
    observations.add(observation);
  }

  /** Adds evidence that another run has read from other files. */
  void addSaved(Dossier dossier) {
    saved.add(dossier);
  }

  List<Dossier> saved() {
    return saved;
  }

  void format(String name) {
    format = name;
  }

  void yearless() {
    yearless = true;
  }

  void warn(String code, int line, String message) {
    warnings.add(new Warning(code, message, source(line)));
  }

  /** Marks the file as damaged. Only the first cause is told: the others follow from it. */
  void damaged(int line, String cause) {
    if (!damaged) {
      damaged = true;
      warn(Warning.DAMAGED, line, cause);
    }
  }

  boolean isDamaged() {
    return damaged;
  }

  boolean isEmpty() {
    return observations.isEmpty();
  }

  Evidence evidence() {
    boolean excerpt =
        observations.stream()
            .anyMatch(o -> o instanceof Watch watch && watch.extent() == Extent.EXCERPT);
    return evidence(
        damaged
            ? Input.Status.DAMAGED
            : isEmpty() ? Input.Status.EMPTY : excerpt ? Input.Status.EXCERPT : Input.Status.OK);
  }

  Evidence evidence(Input.Status status) {
    List<Observation> kept = observations.stream().map(this::withoutClaimToBeWhole).toList();
    return new Evidence(
        new Input(entry.path(), format, status), yearless, kept, List.copyOf(warnings));
  }

  private Observation withoutClaimToBeWhole(Observation observation) {
    return damaged && observation instanceof Watch watch
        ? new Watch(watch.from(), watch.to(), Extent.EXCERPT, false, watch.source())
        : observation;
  }
}
