package io.holdfast.read.core;

import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Input;
import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.JobReport;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.evidence.Unused;
import io.holdfast.evidence.Unused.Reason;
import io.holdfast.evidence.Warning;
import io.holdfast.knowledge.EvidenceKnowledge;
import io.holdfast.source.Entry;
import io.holdfast.source.LimitTracker;
import io.holdfast.timeline.FileLocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the observations, warnings and unused parts of one file. */
public final class EvidenceBuilder {
  private final Entry entry;
  private final ReadOptions options;
  private final CountedList<Observation> observations;
  private final List<Warning> warnings = new ArrayList<>();
  private final List<EvidenceBuilder> parts = new ArrayList<>();
  private UnusedParts unused = new UnusedParts();
  private InputFormat format = InputFormat.UNKNOWN;
  private @Nullable PodStepCollector podSteps;
  private TimePrecision precision = TimePrecision.DATED;
  private @Nullable JobReport jobReport;
  private boolean hasLines = true;
  private int lineOffset;

  public EvidenceBuilder(Entry entry, ReadOptions options) {
    this.entry = entry;
    this.options = options;
    this.observations = new CountedList<>(options.limits(), entry.path());
  }

  /** Returns a builder for the same file, whose content counts only if it is adopted. */
  public EvidenceBuilder trial() {
    EvidenceBuilder trial = new EvidenceBuilder(entry, options);
    trial.lineOffset = lineOffset;
    return trial;
  }

  /** Takes over a trial's content. Damage in it is recorded as text that was not understood. */
  public void adopt(EvidenceBuilder trial) {
    if (!trial.isEmpty()) {
      format = trial.format;
      trial
          .withParts()
          .forEach(part -> part.observations.handOver().forEach(part(part.precision)::add));
    }
    warnings.addAll(trial.warnings);
    unused.adopt(trial.unused);
  }

  /** Returns the builder for the file's records whose times have this precision. */
  public EvidenceBuilder part(TimePrecision wanted) {
    if (wanted == precision) {
      return this;
    }
    for (EvidenceBuilder part : parts) {
      if (part.precision == wanted) {
        return part;
      }
    }
    EvidenceBuilder part = trial();
    part.precision = wanted;
    part.unused = unused;
    parts.add(part);
    return part;
  }

  public Entry entry() {
    return entry;
  }

  public LimitTracker limits() {
    return options.limits();
  }

  public KindFilter kinds() {
    return options.kinds();
  }

  public PasteOptions pasteOptions() {
    return options.pasteOptions();
  }

  public EvidenceKnowledge knowledge() {
    return options.knowledge().get();
  }

  public FileLocation source(int line) {
    return new FileLocation(entry.path(), hasLines && line > 0 ? line + lineOffset : 0);
  }

  /**
   * Adds {@code count} to all later line numbers, for a parser that does not see the whole file.
   */
  public void setLineOffset(int count) {
    lineOffset = count;
  }

  public void add(Observation observation) {
    observations.add(observation);
  }

  /** Keeps what the file says of its CI job. That is no evidence, so the builder may stay empty. */
  public void jobReport(JobReport report, InputFormat foundIn) {
    if (!report.isEmpty()) {
      jobReport = report;
      format = isEmpty() ? foundIn : format;
    }
  }

  /** What the file says of its CI job, apart from the file's evidence. */
  public Optional<FileEvidence> buildJobReport() {
    if (jobReport == null) {
      return Optional.empty();
    }
    Input input = build().get(0).input();
    return Optional.of(
        new FileEvidence(
            input,
            TimePrecision.DATED,
            List.of(new Observation.JobResult(jobReport, source(0))),
            List.of()));
  }

  /** Returns the file's one collector of pod steps, which drops repeated steps. */
  public PodStepCollector podSteps() {
    if (podSteps == null) {
      podSteps = new PodStepCollector(this);
    }
    return podSteps;
  }

  /** Sets the format. A file with both objects and events is reported as one of objects. */
  public void format(InputFormat found) {
    format = format == InputFormat.OBJECTS && found == InputFormat.EVENTS ? format : found;
  }

  public void warn(Warning.Code code, int line, String message) {
    warnings.add(new Warning(code, message, source(line)));
  }

  /** Marks the file as damaged. Only the first cause is reported: the others follow from it. */
  public void damaged(int line, String cause) {
    notUnderstood(Reason.DAMAGED, line, cause);
  }

  /** Records unread content that may hold evidence. The first cause of each reason is reported. */
  public void notUnderstood(Reason reason, int line, String cause) {
    unused.add(new Unused(reason, cause, 1, source(line)));
  }

  /**
   * Counts a part of the file that holds no evidence. {@code kind} is an object's kind, or empty.
   */
  public void setAside(Reason reason, String kind, int line) {
    unused.add(new Unused(reason, kind, 1, source(line)));
  }

  public UnusedParts unused() {
    return unused;
  }

  public boolean hasJobReport() {
    return jobReport != null;
  }

  public boolean isDamaged() {
    return unused.has(Reason.DAMAGED);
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

  public List<FileEvidence> build() {
    if (isDamaged() || isEmpty()) {
      return build(
          isDamaged()
              ? Input.Status.DAMAGED
              : hasJobReport() ? Input.Status.OK : Input.Status.EMPTY);
    }
    List<Extent> extents =
        withParts()
            .flatMap(part -> part.observations().stream())
            .filter(Coverage.class::isInstance)
            .map(coverage -> ((Coverage) coverage).extent())
            .distinct()
            .toList();
    return build(extents.equals(List.of(Extent.EXCERPT)) ? Input.Status.EXCERPT : Input.Status.OK);
  }

  public List<FileEvidence> build(Input.Status status) {
    return withParts()
        .filter(part -> part == this || !part.isEmpty())
        .map(
            part ->
                new FileEvidence(
                    new Input(entry.path(), format, status),
                    part.precision,
                    part.observations().stream()
                        .filter(one -> !(one instanceof Observation.KindCoverage) || !isDamaged())
                        .map(this::asExcerptIfDamaged)
                        .toList(),
                    List.copyOf(part.warnings),
                    part == this ? unused.list() : List.of()))
        .toList();
  }

  private Observation asExcerptIfDamaged(Observation observation) {
    return isDamaged() && observation instanceof Coverage coverage
        ? ExcerptCoverage.of(coverage.from(), coverage.to(), coverage.source())
        : observation;
  }

  /** Omits line numbers, which would mislead for content that is not stored as plain text. */
  public void omitLineNumbers() {
    hasLines = false;
  }
}
