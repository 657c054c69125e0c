package io.holdfast.derive.upgrade;

import static java.util.Objects.requireNonNull;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.derive.coverage.SuiteRuns;
import io.holdfast.derive.coverage.UpdateHistory;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.recording.Facts;
import io.holdfast.recording.History;
import io.holdfast.recording.Upgrade;
import io.holdfast.recording.Upgrade.Result;
import io.holdfast.recording.Window;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import io.holdfast.timeline.Versions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the upgrades: from markers, else from ClusterVersion, else by inference. */
public final class Upgrades {
  private static final String OUTLASTS = "the upgrade had not finished when the monitor stopped";

  private final DerivationContext setting;
  private final Map<Subject, History> subjects;
  private final UpdateHistory history;
  private final List<Upgrade> ofHistory;
  private final List<Upgrade> found = new ArrayList<>();

  /** The stretches in which there may be upgrades, or parts of one, that were not found. */
  private final List<Span> unsure = new ArrayList<>();

  public Upgrades(DerivationContext setting, Map<Subject, History> subjects) {
    this.setting = setting;
    this.subjects = subjects;
    this.history = UpdateHistory.of(setting.dossier());
    this.ofHistory = history.upgrades(setting.end());
    List<MonitorRun> monitors =
        setting.phases().list().stream().filter(phase -> phase.extent() != Extent.STREAM).toList();
    monitors.forEach(this::findIn);
    if (monitors.isEmpty()) {
      findUnmonitored();
    } else {
      addStillRunning();
    }
    if (!monitors.isEmpty() && monitors.stream().noneMatch(MonitorRun::watchesAll)) {
      addLatestOfHistory();
    }
    for (SuiteRuns.Run run : setting.suites().unrecorded()) {
      Span known = run.known();
      if (run.suite().upgrade()
          && known != null
          && !history.isKnown()
          && found.stream().noneMatch(upgrade -> upgrade.span().overlaps(known))) {
        unsure.add(known);
      }
    }
    if (setting.dossier().given().assumeUpgrade()
        && found.stream().allMatch(u -> u.basis() != Basis.OBSERVED)) {
      assumeThroughout();
    }
    found.replaceAll(new UpgradeVersions(setting, subjects, ofHistory)::fill);
    joinResumed();
  }

  public List<Upgrade> list() {
    return List.copyOf(found);
  }

  public Span install() {
    return history.install();
  }

  UpdateHistory history() {
    return history;
  }

  /** Whether an upgrade in the span may have gone unnoticed. */
  public boolean isUnsure(Span span) {
    return unsure.stream().anyMatch(span::overlaps);
  }

  public Window window() {
    List<Span> unknown = new ArrayList<>(unsure);
    if (found.stream()
        .anyMatch(upgrade -> upgrade.open() && upgrade.span().to() >= setting.end())) {
      unknown.add(new Span(setting.end(), Ticks.FOREVER));
    }
    List<Window.Part> stretches =
        found.stream().map(u -> new Window.Part(u.span(), u.basis(), u.source())).toList();
    return Window.of(stretches, Truth.during(unknown).atMost(Truth.UNKNOWN));
  }

  /** With no markers, progress that stops and goes on towards the same version is one upgrade. */
  private void joinResumed() {
    for (int i = found.size() - 1; i > 0; i--) {
      Upgrade first = found.get(i - 1);
      Upgrade next = found.get(i);
      MonitorRun phase = setting.phases().at(first.span().from());
      boolean resumed =
          phase != null
              && phase.span().contains(next.span().from())
              && new Markers(setting).in(phase.span()).isEmpty()
              && !history.isKnown()
              && first.toVersion() != null
              && first.toVersion().equals(next.toVersion())
              && !setting.dossier().given().facts().containsKey(Facts.TO_VERSION);
      if (resumed) {
        found.remove(i);
        found.set(
            i - 1,
            new Upgrade(
                first.span().hull(next.span()),
                next.open(),
                first.fromVersion() != null ? first.fromVersion() : next.fromVersion(),
                next.toVersion(),
                next.result(),
                next.note(),
                first.basis(),
                first.source()));
      }
    }
  }

  private void findIn(MonitorRun phase) {
    List<Upgrade> inPhase = new Markers(setting).upgrades(phase);
    boolean watchedProgress =
        changes(phase.span())
            .anyMatch(
                c ->
                    c.subject().equals(Subject.CLUSTER_VERSION)
                        && c.signal().equals(Names.PROGRESSING));
    if (inPhase.isEmpty() && watchedProgress) {
      inPhase = progressing(phase.span());
    }
    if (inPhase.isEmpty()) {
      inPhase =
          ofHistory.stream().filter(upgrade -> upgrade.span().overlaps(phase.span())).toList();
    }
    if (inPhase.isEmpty()) {
      inPhase = quotedByJunit(phase);
    }
    if (inPhase.isEmpty() && !history.isKnown()) {
      inPhase = inferred(phase.span(), phase.extent() != Extent.COMPLETE);
      if (!inPhase.isEmpty() || !phase.isWhole()) {
        unsure.add(phase.span());
      }
    }
    for (Upgrade upgrade : inPhase) {
      boolean outlasts =
          upgrade.basis() == Basis.OBSERVED
              && phase.isWhole()
              && (upgrade.open() || upgrade.span().to() > phase.span().to());
      if (found.stream().noneMatch(known -> known.span().overlaps(upgrade.span()))) {
        found.add(outlasts ? upgrade.ended(Result.FAILED, OUTLASTS) : upgrade);
      }
    }
  }

  /** origin's failures quote the upgrade's window, and not how the upgrade ended. */
  private List<Upgrade> quotedByJunit(MonitorRun phase) {
    for (SuiteRuns.Run run : setting.suites().unrecorded()) {
      Instant from = run.suite().upgradeFrom();
      Instant to = run.suite().upgradeTo();
      if (from != null && to != null && Span.closed(from, to).overlaps(phase.span())) {
        return List.of(
            new Upgrade(
                Span.closed(from, to),
                false,
                null,
                null,
                null,
                "",
                Basis.OBSERVED,
                run.suite().source()));
      }
    }
    return List.of();
  }

  /** An excerpt beside a snapshot must not hide the upgrade that the snapshot alone would show. */
  private void addLatestOfHistory() {
    if (!ofHistory.isEmpty()) {
      Upgrade latest = ofHistory.get(ofHistory.size() - 1);
      if (found.stream().noneMatch(known -> known.span().overlaps(latest.span()))) {
        found.add(latest);
        found.sort(Comparator.comparingLong(upgrade -> upgrade.span().from()));
      }
    }
  }

  private void findUnmonitored() {
    Span all = new Span(Ticks.BEGINNING, setting.end());
    Optional<MonitorRun> stream = setting.phases().list().stream().findFirst();
    if (history.isKnown()) {
      // A stream with no times of its own may have run on after its last change.

      found.addAll(
          stream
              .map(
                  first ->
                      ofHistory.stream()
                          .filter(upgrade -> upgrade.span().to() > first.span().from())
                          .toList())
              .orElse(ofHistory.subList(Math.max(0, ofHistory.size() - 1), ofHistory.size())));
      return;
    }
    found.addAll(progressing(all));
    if (found.isEmpty()) {
      found.addAll(inferred(all, true));
      // What came before a stream is no more its matter than it is a monitor's.
      Span asked =
          new Span(stream.map(first -> first.span().from()).orElse(Ticks.BEGINNING), Ticks.FOREVER);
      unsure.addAll(
          signal(Subject.CLUSTER_VERSION, Names.PROGRESSING)
              .known()
              .not()
              .spans(Truth.SURE, asked));
    }
  }

  /** An upgrade that is running at the capture counts, whether or not a monitor saw it. */
  private void addStillRunning() {
    Optional<Upgrade> running = ofHistory.stream().filter(Upgrade::open).findFirst();
    if (running.isEmpty() || !setting.snapshots().isCurrent(Subject.CLUSTER_VERSION)) {
      return;
    }
    Upgrade last = found.isEmpty() ? null : found.get(found.size() - 1);
    if (last == null || !last.span().overlaps(running.get().span())) {
      found.add(running.get());
    } else if (last.open()) {
      found.set(found.size() - 1, last.until(setting.end()));
    }
  }

  /** Each stretch in which ClusterVersion is Progressing, the install apart. */
  private List<Upgrade> progressing(Span within) {
    Signal signal = signal(Subject.CLUSTER_VERSION, Names.PROGRESSING);
    List<Upgrade> upgrades = new ArrayList<>();
    for (Span span : signal.is(Names.TRUE).spans(Truth.SURE, within)) {
      FileLocation source = requireNonNull(signal.at(span.from())).source();
      Segment after = within.contains(span.to()) ? signal.at(span.to()) : null;
      if (!history.install().contains(span.from())) {
        upgrades.add(
            after == null
                ? open(span, source)
                : new Upgrade(
                    span, false, null, null, Result.COMPLETED, "", Basis.OBSERVED, source));
      }
    }
    return upgrades;
  }

  /**
   * One upgrade over all the signs of one: operators that change version, or that report different
   * versions at the capture, and the progress of the operator that has no other cause for it.
   */
  private List<Upgrade> inferred(Span within, boolean fromProgress) {
    List<Segment> signs = new ArrayList<>();
    setting
        .versionChanges(within)
        .forEach(
            c ->
                signs.add(
                    new Segment(
                        Span.tick(Ticks.of(c.at())), c.state(), Basis.INFERRED, c.source())));
    if (fromProgress || !signs.isEmpty()) {
      signs.addAll(progress(setting.knowledge().progressesOnlyInUpgrades(), within));
    }
    List<Segment> versions =
        subjects.keySet().stream()
            .filter(subject -> setting.knowledge().operator(subject).isPresent())
            .flatMap(
                subject -> Stream.ofNullable(signal(subject, Names.VERSION).at(within.to() - 1)))
            .filter(version -> Versions.release(version.value()) != null)
            .toList();
    if (versions.stream().map(Segment::value).distinct().count() > 1) {
      signs.add(versions.get(0).over(Span.tick(within.to() - 1)));
    }
    if (signs.isEmpty()) {
      return List.of();
    }
    Span span =
        signs.stream().map(Segment::span).reduce(Span::hull).orElseThrow().intersect(within);
    if (setting.phases().at(span.from()) != null) {
      // Under a monitor, the upgrade was under way once its first operator began to roll out.
      long first =
          subjects.keySet().stream()
              .filter(Subject::isOperator)
              .flatMap(s -> progress(s, within).stream())
              .mapToLong(segment -> segment.span().from())
              .min()
              .orElse(span.from());
      span = new Span(Math.max(within.from(), Math.min(first, span.from())), span.to());
    }
    return List.of(
        new Upgrade(
            span,
            span.to() >= setting.end(),
            null,
            null,
            null,
            "",
            Basis.INFERRED,
            signs.get(0).source()));
  }

  private void assumeThroughout() {
    long first =
        subjects.values().stream()
            .flatMap(subject -> subject.signals().values().stream())
            .flatMap(
                signal ->
                    signal.segments().stream().filter(s -> s.basis() != Basis.HINTED).limit(1))
            .mapToLong(segment -> segment.span().from())
            .min()
            .orElse(setting.end());
    long from =
        setting.phases().list().stream()
            .findFirst()
            .map(phase -> phase.span().from())
            .orElse(first);
    Span span =
        new Span(
            Math.max(from, Math.min(history.install().to(), setting.end() - 1)), setting.end());
    found.clear();
    unsure.clear();
    if (!span.isEmpty() && setting.end() > Ticks.BEGINNING) {
      found.add(
          new Upgrade(
              span,
              true,
              null,
              null,
              null,
              "",
              Basis.ASSUMED,
              FileLocation.of("--assume-upgrade")));
    }
  }

  private List<Segment> progress(Subject subject, Span within) {
    return signal(subject, Names.PROGRESSING).within(within).stream()
        .filter(s -> s.is(Names.TRUE) && s.basis() != Basis.HINTED)
        .toList();
  }

  private Stream<Change> changes(Span within) {
    return setting
        .dossier()
        .all(Change.class)
        .filter(change -> within.contains(Ticks.of(change.at())));
  }

  private Signal signal(Subject subject, String name) {
    History of = subjects.get(subject);
    return of == null ? Signal.UNKNOWN : of.signal(name);
  }

  static Upgrade open(Span span, FileLocation source) {
    return new Upgrade(span, true, null, null, Result.RUNNING, "", Basis.OBSERVED, source);
  }
}
