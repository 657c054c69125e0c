package io.holdfast.read;

import io.holdfast.source.Content;
import io.holdfast.source.Entry;
import io.holdfast.source.LimitTracker;
import io.holdfast.source.Lines;
import io.holdfast.timeline.ClusterEvidence;
import io.holdfast.timeline.EvidenceKnowledge;
import io.holdfast.timeline.FileEvidence;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Input;
import io.holdfast.timeline.Observation;
import io.holdfast.timeline.Observation.Coverage;
import io.holdfast.timeline.Observation.Extent;
import io.holdfast.timeline.Observation.LoggedCondition;
import io.holdfast.timeline.Observation.PhaseEvent;
import io.holdfast.timeline.Observation.ReportedChange;
import io.holdfast.timeline.TimePrecision;
import io.holdfast.timeline.Unused;
import io.holdfast.timeline.Warning;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects what a reader finds in one file. */
final class EvidenceBuilder {
  private static final int MOST_SHARED = 1 << 14;

  private final Entry entry;
  private final ReadOptions options;
  private final CountedList<Observation> observations;
  private final List<Warning> warnings = new ArrayList<>();
  private UnusedParts unused = new UnusedParts();
  private final List<ClusterEvidence> saved = new ArrayList<>();
  private final List<EvidenceBuilder> parts = new ArrayList<>();
  private final Map<Object, Object> shared = new HashMap<>();
  private String format = "unknown";
  private @Nullable PodStepCollector pods;
  private TimePrecision clock = TimePrecision.DATED;

  private boolean lines = true;
  private int linesTaken;

  EvidenceBuilder(Entry entry, ReadOptions options) {
    this.entry = entry;
    this.options = options;
    this.observations = new CountedList<>(options.budget(), entry.path());
  }

  /** For a try at the same file, which counts only if it is adopted. */
  EvidenceBuilder trial() {
    EvidenceBuilder trial = new EvidenceBuilder(entry, options);
    trial.linesTaken = linesTaken;
    return trial;
  }

  /** What would have damaged a file is only not understood in a paste. */
  void adopt(EvidenceBuilder trial) {
    if (!trial.isEmpty()) {
      format = trial.format;
      trial.observations.handOver().forEach(part(trial.clock)::add);
      trial.parts.forEach(part -> part.observations.handOver().forEach(part(part.clock)::add));
    }
    warnings.addAll(trial.warnings);
    unused.adopt(trial.unused);
  }

  /** For the file's records whose times are of one kind. */
  EvidenceBuilder part(TimePrecision kind) {
    return kind == clock
        ? this
        : parts.stream()
            .filter(part -> part.clock == kind)
            .findFirst()
            .orElseGet(
                () -> {
                  EvidenceBuilder part = trial();
                  part.clock = kind;
                  part.unused = unused;
                  parts.add(part);
                  return part;
                });
  }

  Entry entry() {
    return entry;
  }

  LimitTracker budget() {
    return options.budget();
  }

  PasteOptions hints() {
    return options.hints();
  }

  EvidenceKnowledge knowledge() {
    return options.knowledge().get();
  }

  FileLocation source(int line) {
    return new FileLocation(entry.path(), lines && line > 0 ? line + linesTaken : 0);
  }

  /** From now on, lines are counted in what is left of the file after so many. */
  void linesWereTaken(int count) {
    linesTaken = count;
  }

  void add(Observation observation) {
    observations.add(observation);
  }

  /**
   * An equal value that is in memory already, if there is one. Records repeat names and messages.
   */
  <T> T shared(T value, Class<T> type) {
    if (shared.size() > MOST_SHARED) {
      shared.clear();
    }
    return type.cast(shared.computeIfAbsent(value, same -> same));
  }

  /** The one reader of this file's pods, which drops what it has been told already. */
  PodStepCollector pods() {
    if (pods == null) {
      pods = new PodStepCollector(this);
    }
    return pods;
  }

  /** Adds evidence that another run has read from other files. */
  void addSaved(ClusterEvidence dossier) {
    budget().changes(dossier.all(Observation.class).count(), entry.path());
    saved.add(dossier);
  }

  List<ClusterEvidence> saved() {
    return saved;
  }

  /** A file with objects among other things is called by them, whatever their order. */
  void format(String name) {
    format = format.equals("objects") && name.equals("events") ? format : name;
  }

  void warn(String code, int line, String message) {
    warnings.add(new Warning(code, message, source(line)));
  }

  /** Marks the file as damaged. Only the first cause is told: the others follow from it. */
  void damaged(int line, String cause) {
    notUnderstood(Unused.Reason.DAMAGED, line, cause);
  }

  /** Records something that may hold evidence. Of each reason, the first cause is told. */
  void notUnderstood(Unused.Reason reason, int line, String cause) {
    unused.add(new Unused(reason, cause, 1, source(line)));
  }

  /** Counts a part of the file that holds no evidence. {@code kind} is empty but for an object. */
  void setAside(Unused.Reason reason, String kind, int line) {
    unused.add(new Unused(reason, kind, 1, source(line)));
  }

  UnusedParts unused() {
    return unused;
  }

  boolean isDamaged() {
    return unused.has(Unused.Reason.DAMAGED);
  }

  boolean isEmpty() {
    return observations.isEmpty() && parts.stream().allMatch(EvidenceBuilder::isEmpty);
  }

  private Stream<EvidenceBuilder> withParts() {
    return Stream.concat(Stream.of(this), parts.stream());
  }

  List<FileEvidence> evidence() {
    boolean excerpt =
        withParts()
            .flatMap(part -> part.observations.list().stream())
            .flatMap(o -> o instanceof Coverage watch ? Stream.of(watch.extent()) : Stream.empty())
            .min(Comparator.naturalOrder())
            .filter(Extent.EXCERPT::equals)
            .isPresent();
    return evidence(
        isDamaged()
            ? Input.Status.DAMAGED
            : isEmpty() ? Input.Status.EMPTY : excerpt ? Input.Status.EXCERPT : Input.Status.OK);
  }

  List<FileEvidence> evidence(Input.Status status) {
    return withParts()
        .filter(part -> part == this || !part.isEmpty())
        .map(
            part ->
                new FileEvidence(
                    new Input(entry.path(), format, status),
                    part.clock,
                    part.observations.list().stream().map(this::withoutClaimToBeWhole).toList(),
                    List.copyOf(part.warnings),
                    part == this ? unused.list() : List.of()))
        .toList();
  }

  private Observation withoutClaimToBeWhole(Observation observation) {
    return isDamaged() && observation instanceof Coverage watch
        ? new Coverage(watch.from(), watch.to(), Extent.EXCERPT, false, false, watch.source())
        : observation;
  }

  /**
   * Outside a dump, events and log lines are an excerpt that reaches from the first to the last.
   */
  void reachOfNotices() {
    parts.forEach(EvidenceBuilder::reachOfNotices);
    List<Instant> times =
        observations.list().stream()
            .flatMap(
                o ->
                    o instanceof ReportedChange notice
                        ? Stream.of(notice.first(), notice.last())
                        : o instanceof PhaseEvent event
                            ? Stream.of(event.first(), event.last())
                            : o instanceof LoggedCondition standing
                                ? Stream.of(
                                    Collections.max(
                                        List.of(standing.since(), standing.at().minusSeconds(1))),
                                    standing.at())
                                : Stream.<Instant>empty())
            .sorted()
            .toList();
    if (!times.isEmpty() && !DumpLayout.isInDump(entry)) {
      add(
          new Coverage(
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
