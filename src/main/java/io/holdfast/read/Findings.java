package io.holdfast.read;

import io.holdfast.source.Content;
import io.holdfast.source.Entry;
import io.holdfast.source.Lines;
import io.holdfast.timeline.Dossier;
import io.holdfast.timeline.Evidence;
import io.holdfast.timeline.Input;
import io.holdfast.timeline.Observation;
import io.holdfast.timeline.Observation.Extent;
import io.holdfast.timeline.Observation.Notice;
import io.holdfast.timeline.Observation.PhaseEvent;
import io.holdfast.timeline.Observation.Watch;
import io.holdfast.timeline.Source;
import io.holdfast.timeline.Warning;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects what a reader finds in one file. */
final class Findings {
  private final Entry entry;
  private final List<Observation> observations = new ArrayList<>();
  private final List<Warning> warnings = new ArrayList<>();
  private final List<Dossier> saved = new ArrayList<>();
  private String format = "unknown";
  private @Nullable PodSteps pods;
  private boolean yearless;
  private boolean damaged;
  private boolean lines = true;

  Findings(Entry entry) {
    this.entry = entry;
  }

  Entry entry() {
    return entry;
  }

  Source source(int line) {
    return new Source(entry.path(), lines ? line : 0);
  }

  void add(Observation observation) {
    observations.add(observation);
  }

  /** The one reader of this file's pods, which drops what it has been told already. */
  PodSteps pods() {
    if (pods == null) {
      pods = new PodSteps(this);
    }
    return pods;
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
        ? new Watch(watch.from(), watch.to(), Extent.EXCERPT, false, false, watch.source())
        : observation;
  }

  /**
   * Outside a dump, events and log lines are an excerpt that reaches from the first to the last.
   */
  void reachOfNotices() {
    List<Instant> times =
        observations.stream()
            .flatMap(
                o ->
                    o instanceof Notice notice
                        ? Stream.of(notice.first(), notice.last())
                        : o instanceof PhaseEvent event
                            ? Stream.of(event.first(), event.last())
                            : Stream.<Instant>empty())
            .sorted()
            .toList();
    if (!times.isEmpty() && !Layout.isInDump(entry)) {
      add(
          new Watch(
              times.get(0), times.get(times.size() - 1), Extent.EXCERPT, false, false, source(0)));
    }
  }

  /** For content that is not in the file as text, so that its lines would mislead. */
  void withoutLines() {
    lines = false;
  }

  /** Tells of what kept a text's lines from being read. */
  void endOfLines(Lines text, Content content) {
    if (content.damage() != null) {
      damaged(text.number(), content.damage());
    }
    if (text.overlong() > 0) {
      warn(
          "long-line", 0, "skipped " + text.overlong() + " of its lines for being over 1 MiB long");
    }
  }
}
