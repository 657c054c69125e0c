package io.holdfast.derive;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns;
import io.holdfast.derive.coverage.SnapshotTimes;
import io.holdfast.derive.coverage.SuiteRuns;
import io.holdfast.derive.merge.HistoryBuilder;
import io.holdfast.derive.prepare.AlertTimes;
import io.holdfast.derive.prepare.CsvCopyResolver;
import io.holdfast.derive.prepare.SingleClusterCheck;
import io.holdfast.derive.prepare.TimeAligner;
import io.holdfast.derive.signals.AlertStates;
import io.holdfast.derive.signals.DerivedSignals;
import io.holdfast.derive.signals.MonitorSignals;
import io.holdfast.derive.signals.NodeUpdates;
import io.holdfast.derive.signals.PodDisruptionWindow;
import io.holdfast.derive.upgrade.FactFinder;
import io.holdfast.derive.upgrade.UnrecordedUpgrades;
import io.holdfast.derive.upgrade.Upgrades;
import io.holdfast.evidence.Accounting;
import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.Warning;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.Facts;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Window;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Makes one recording of a dossier. */
public final class Deriver {
  private Deriver() {}

  /**
   * Derives the recording.
   *
   * @param assume whether a condition with no record may be taken to keep its normal value
   * @throws BadInputException if the evidence is of more than one cluster or CI job
   */
  public static Recording derive(
      ClusterEvidence undated, OpenShiftKnowledge knowledge, boolean assume) {
    TimeAligner clocks = TimeAligner.resolve(undated);
    ClusterEvidence read = CsvCopyResolver.resolve(clocks.dossier());
    SingleClusterCheck.require(read, knowledge);
    SuiteRuns suites = new SuiteRuns(read, knowledge);
    ClusterEvidence dossier =
        new AlertTimes(suites.withExcerpts(), suites, knowledge.evidence()).resolve();
    MonitorRuns phases = MonitorRuns.of(dossier, knowledge);
    SnapshotTimes snapshots = new SnapshotTimes(dossier, phases, knowledge);
    DerivationContext setting =
        new DerivationContext(dossier, knowledge, phases, snapshots, suites);

    HistoryBuilder histories = new HistoryBuilder(setting);
    SortedMap<Subject, History> subjects = histories.recorded();
    Upgrades upgrades = new Upgrades(setting, subjects);
    Facts facts = new FactFinder(setting, subjects, upgrades).facts();
    histories.addExpected(subjects, facts);
    AlertStates alerts = new AlertStates(setting);
    alerts.addTo(subjects);
    new DerivedSignals(setting, upgrades.list(), facts).addTo(subjects);
    Window nodeUpdate = new NodeUpdates(setting).addTo(subjects);
    PodDisruptionWindow disruptions = new PodDisruptionWindow(setting, subjects, nodeUpdate);
    MonitorSignals monitor = new MonitorSignals(setting, upgrades);
    subjects.replaceAll((subject, history) -> monitor.addTo(disruptions.addTo(history)));
    if (!assume) {
      subjects.replaceAll((subject, history) -> withoutAssumptions(history));
    }

    SortedMap<String, Window> windows =
        new TreeMap<>(
            Map.of(
                Names.UPGRADE,
                upgrades.window(),
                Names.MONITORED,
                phases.window(setting.end()),
                Names.NODE_UPDATE,
                nodeUpdate,
                Names.SUITE_UPGRADE,
                monitor.window()));
    Accounting accounting =
        Accounting.of(
            dossier,
            Stream.of(
                    alerts.contradictions().stream(),
                    snapshots.contradictions().stream(),
                    new UnexplainedFailures(setting, subjects).find())
                .flatMap(some -> some)
                .toList());
    List<Warning> warnings = new ArrayList<>();
    accounting.notUnderstood().forEach(part -> warnings.add(part.warning()));
    dossier.evidence().forEach(file -> warnings.addAll(file.warnings()));
    warnings.addAll(snapshots.warnings());
    return new Recording(
        subjects,
        windows,
        phases.watched(),
        phases.where(MonitorRuns.MonitorRun::watchesAll),
        upgrades.list(),
        new UnrecordedUpgrades(setting, upgrades).find(),
        suites.reports(),
        facts,
        upgrades.install(),
        setting.end(),
        snapshots.capturedAt(),
        clocks.clock(),
        accounting,
        warnings.stream().distinct().toList(),
        monitor.addTo(History.blank(Subject.operator(""), false)),
        knowledge);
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
