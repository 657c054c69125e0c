package io.holdfast.derive;

import io.holdfast.timeline.Accounting;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.ClusterEvidence;
import io.holdfast.timeline.Facts;
import io.holdfast.timeline.History;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.OpenShiftKnowledge;
import io.holdfast.timeline.Recording;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Warning;
import io.holdfast.timeline.Window;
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
