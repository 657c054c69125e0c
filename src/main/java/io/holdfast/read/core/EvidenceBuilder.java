package io.holdfast.read.core;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Input;
import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.LoggedCondition;
import io.holdfast.evidence.Observation.PhaseEvent;
import io.holdfast.evidence.Observation.ReportedChange;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.evidence.Unused;
import io.holdfast.evidence.Warning;
import io.holdfast.knowledge.EvidenceKnowledge;
import io.holdfast.read.events.PodStepCollector;
import io.holdfast.source.Content;
import io.holdfast.source.Entry;
import io.holdfast.source.LimitTracker;
import io.holdfast.source.Lines;
import io.holdfast.timeline.FileLocation;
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
public final class EvidenceBuilder {
  private static final int MOST_SHARED = 1 << 14;

  private final Entry entry;
  private final ReadOptions options;
  private final CountedList<Observation> observations;
  private final List<Warning> warnings = new ArrayList<>();
  private UnusedParts unused = new UnusedParts();
  private final List<ClusterEvidence> saved = new ArrayList<>();
  private final List<EvidenceBuilder> parts = new ArrayList<>();
  private final Map<Object, Object> shared = new HashMap<>();
  private InputFormat format = InputFormat.UNKNOWN;
  private @Nullable PodStepCollector pods;
  private TimePrecision clock = TimePrecision.DATED;

  private boolean lines = true;
  private int linesTaken;

  public EvidenceBuilder(Entry entry, ReadOptions options) {
    this.entry = entry;
    this.options = options;
    this.observations = new CountedList<>(options.budget(), entry.path());
  }

  /** For a try at the same file, which counts only if it is adopted. */
  public EvidenceBuilder trial() {
    EvidenceBuilder trial = new EvidenceBuilder(entry, options);
    trial.linesTaken = linesTaken;
    return trial;
  }

  /** What would have damaged a file is only not understood in a paste. */
  public void adopt(EvidenceBuilder trial) {
    if (!trial.isEmpty()) {
      format = trial.format;
      trial.observations.handOver().forEach(part(trial.clock)::add);
      trial.parts.forEach(part -> part.observations.handOver().forEach(part(part.clock)::add));
    }
    warnings.addAll(trial.warnings);
    unused.adopt(trial.unused);
  }

  /** For the file's records whose times are of one kind. */
  public EvidenceBuilder part(TimePrecision kind) {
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

  public Entry entry() {
    return entry;
  }

  public LimitTracker budget() {
    return options.budget();
  }

  public PasteOptions hints() {
    return options.hints();
  }

  public EvidenceKnowledge knowledge() {
    return options.knowledge().get();
  }

  public FileLocation source(int line) {
    return new FileLocation(entry.path(), lines && line > 0 ? line + linesTaken : 0);
  }

  /** From now on, lines are counted in what is left of the file after so many. */
  public void linesWereTaken(int count) {
    linesTaken = count;
  }

  public void add(Observation observation) {
    observations.add(observation);
  }

  /**
   * An equal value that is in memory already, if there is one. Records repeat names and messages.
   */
  public <T> T shared(T value, Class<T> type) {
    if (shared.size() > MOST_SHARED) {
      shared.clear();
    }
    return type.cast(shared.computeIfAbsent(value, same -> same));
  }

  /** The one reader of this file's pods, which drops what it has been told already. */
  public PodStepCollector pods() {
    if (pods == null) {
      pods = new PodStepCollector(this);
    }
    return pods;
  }

  /** Adds evidence that another run has read from other files. */
  public void addSaved(ClusterEvidence dossier) {
    budget().changes(dossier.all(Observation.class).count(), entry.path());
    saved.add(dossier);
  }

  public List<ClusterEvidence> saved() {
    return saved;
  }

  /** A file with objects among other things is called by them, whatever their order. */
  public void format(InputFormat found) {
    format = format == InputFormat.OBJECTS && found == InputFormat.EVENTS ? format : found;
  }

  public void warn(Warning.Code code, int line, String message) {
    warnings.add(new Warning(code, message, source(line)));
  }

  /** Marks the file as damaged. Only the first cause is told: the others follow from it. */
  public void damaged(int line, String cause) {
    notUnderstood(Unused.Reason.DAMAGED, line, cause);
  }

  /** Records something that may hold evidence. Of each reason, the first cause is told. */
  public void notUnderstood(Unused.Reason reason, int line, String cause) {
    unused.add(new Unused(reason, cause, 1, source(line)));
  }

  /** Counts a part of the file that holds no evidence. {@code kind} is empty but for an object. */
  public void setAside(Unused.Reason reason, String kind, int line) {
    unused.add(new Unused(reason, kind, 1, source(line)));
  }

  public UnusedParts unused() {
    return unused;
  }

  public boolean isDamaged() {
    return unused.has(Unused.Reason.DAMAGED);
  }

  public boolean isEmpty() {
    return observations.isEmpty() && parts.stream().allMatch(EvidenceBuilder::isEmpty);
  }

  private Stream<EvidenceBuilder> withParts() {
    return Stream.concat(Stream.of(this), parts.stream());
  }

  public List<FileEvidence> evidence() {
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

  public List<FileEvidence> evidence(Input.Status status) {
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
  public void reachOfNotices() {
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
  public void withoutLines() {
    lines = false;
  }

  /** Tells of what kept a text's lines from being read. */
  public void endOfLines(Lines text, Content content) {
    if (content.damage() != null) {
      damaged(text.number(), content.damage());
    }
    if (text.overlong() > 0) {
      warn(
          Warning.Code.LONG_LINE,
          0,
          "skipped " + text.overlong() + " of its lines for being over 1 MiB long");
    }
  }
}
