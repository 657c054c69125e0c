package io.holdfast.read.core;

import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Input;
import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.evidence.Unused;
import io.holdfast.evidence.Warning;
import io.holdfast.knowledge.EvidenceKnowledge;
import io.holdfast.source.Entry;
import io.holdfast.source.LimitTracker;
import io.holdfast.timeline.FileLocation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects what a reader finds in one file. */
public final class EvidenceBuilder {

  private final Entry entry;
  private final ReadOptions options;
  private final CountedList<Observation> observations;
  private final List<Warning> warnings = new ArrayList<>();
  private UnusedParts unused = new UnusedParts();

  private final List<EvidenceBuilder> parts = new ArrayList<>();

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

  /** The one reader of this file's pods, which drops what it has been told already. */
  public PodStepCollector pods() {
    if (pods == null) {
      pods = new PodStepCollector(this);
    }
    return pods;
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

  List<Observation> observations() {
    return observations.list();
  }

  Stream<EvidenceBuilder> withParts() {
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

  /** For content that is not in the file as text, so that its lines would mislead. */
  public void withoutLines() {
    lines = false;
  }
}
