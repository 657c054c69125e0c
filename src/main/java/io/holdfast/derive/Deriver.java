package io.holdfast.derive;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.derive.coverage.SampledTimes;
import io.holdfast.derive.extra.ExtraHistories;
import io.holdfast.derive.prepare.CsvCopyResolver;
import io.holdfast.derive.prepare.KindResolver;
import io.holdfast.derive.prepare.SingleClusterCheck;
import io.holdfast.derive.prepare.TimeAligner;
import io.holdfast.derive.signals.Derivation;
import io.holdfast.derive.upgrade.UnrecordedUpgrades;
import io.holdfast.evidence.Accounting;
import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.Observation.LoggedError;
import io.holdfast.evidence.OpenShiftEvidence;
import io.holdfast.evidence.Unused;
import io.holdfast.evidence.Warning;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.recording.WatchReport;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Derives one recording from the evidence on a cluster. */
public final class Deriver {
  private Deriver() {}

  /**
   * Derives the recording.
   *
   * @param assume whether a condition with no record may be taken to keep its normal value
   * @throws BadInputException if the evidence comes from more than one cluster or CI job
   */
  public static Recording derive(
      ClusterEvidence undated, OpenShiftKnowledge knowledge, boolean assume) {
    TimeAligner aligned = TimeAligner.resolve(undated);
    ClusterEvidence prepared = KindResolver.resolve(CsvCopyResolver.resolve(aligned.evidence()));
    SingleClusterCheck.require(prepared, knowledge);
    DerivationContext context = DerivationContext.of(prepared, knowledge);
    Derivation derived = Derivation.run(context);
    SortedMap<Subject, History> subjects = new TreeMap<>(derived.histories());
    if (!assume) {
      subjects.replaceAll((subject, history) -> withoutAssumptions(history));
    }

    List<Unused> contradictions = new ArrayList<>(derived.contradictions());
    contradictions.addAll(context.snapshots().contradictions());
    new UnexplainedFailures(context, subjects).find().forEach(contradictions::add);
    Accounting accounting = Accounting.of(context.evidence(), contradictions);
    List<Warning> warnings = new ArrayList<>();
    accounting.notUnderstood().forEach(part -> warnings.add(part.warning()));
    context.evidence().files().forEach(file -> warnings.addAll(file.warnings()));
    warnings.addAll(context.snapshots().warnings());
    new SampledTimes(context.evidence()).gaps().forEach(warnings::add);
    return new Recording(
        subjects,
        derived.windows(),
        context.runs().watched(),
        context.runs().where(MonitorRun::watchesAll),
        derived.upgrades().list(),
        new UnrecordedUpgrades(context, derived.upgrades()).find(),
        context.suites().reports(),
        prepared
            .files()
            .flatMap(file -> file.all(LoggedError.class))
            .sorted(Comparator.comparing(LoggedError::subject).thenComparing(LoggedError::message))
            .toList(),
        WatchReport.of(context.evidence()),
        derived.facts(),
        derived.upgrades().install(),
        end(context, derived),
        context.snapshots().capturedAt(),
        context.snapshots().isCaptureTimeKnown(),
        !OpenShiftEvidence.isPlainKubernetes(prepared),
        aligned.precision(),
        accounting,
        warnings.stream().distinct().toList(),
        derived.unseenOperator(),
        ExtraHistories.of(derived),
        knowledge);
  }

  /** A JUnit file may quote a node's outage, and nothing after it. */
  private static long end(DerivationContext context, Derivation derived) {
    return derived.occurrenceTimes().of(Kind.NODE).stream()
        .filter(one -> context.suites().isFromJunit(one.occurrence().source()))
        .mapToLong(one -> one.span().to())
        .reduce(context.end(), Math::max);
  }

  private static History withoutAssumptions(History history) {
    History result = history;
    for (Map.Entry<String, Signal> signal : history.signals().entrySet()) {
      List<Segment> kept =
          signal.getValue().segments().stream().filter(s -> s.basis() != Basis.ASSUMED).toList();
      result = result.withSignal(signal.getKey(), new Signal(kept));
    }
    return result;
  }
}
