package io.holdfast.derive.upgrade;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.derive.coverage.SuiteRuns;
import io.holdfast.derive.coverage.UpdateHistory;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.recording.Facts;
import io.holdfast.recording.History;
import io.holdfast.recording.Upgrade;
import io.holdfast.recording.Upgrade.Result;
import io.holdfast.recording.Window;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the upgrades: from markers, else from ClusterVersion, else by inference. */
public final class Upgrades {
  private static final String OUTLASTS = "the upgrade had not finished when the monitor stopped";

  private final DerivationContext context;
  private final UpgradeInference inference;
  private final UpdateHistory history;
  private final List<Upgrade> ofHistory;
  private final UpgradeVersions versions;
  private final List<Upgrade> found = new ArrayList<>();

  /** The spans that may contain upgrades, or parts of one, that were not found. */
  private final List<Span> unsure = new ArrayList<>();

  public Upgrades(DerivationContext context, Map<Subject, History> subjects) {
    this.context = context;

    this.history = UpdateHistory.of(context.evidence());
    this.ofHistory = history.upgrades(context.end());
    this.inference = new UpgradeInference(context, subjects, history.install());
    History last = subjects.get(context.knowledge().progressesOnlyInUpgrades());
    this.versions =
        new UpgradeVersions(
            context,
            inference.cvoProgressing(),
            ofHistory,
            last == null
                ? List.of()
                : Stream.of(Names.PROGRESSING, Names.DEGRADED, Names.AVAILABLE)
                    .map(last::signal)
                    .toList());
    List<MonitorRun> monitors = context.runs().monitors();
    monitors.forEach(this::findIn);
    if (monitors.isEmpty()) {
      findUnmonitored();
    } else {
      addStillRunning();
    }
    if (!monitors.isEmpty() && monitors.stream().noneMatch(MonitorRun::watchesAll)) {
      addLatestOfHistory();
    }
    for (SuiteRuns.JunitFile junit : context.suites().unrecorded()) {
      Span known = junit.known();
      if (junit.suite().upgrade() && known != null && !history.isKnown() && isNew(known)) {
        unsure.add(known);
      }
    }
    if (context.evidence().given().assumeUpgrade()
        && found.stream().allMatch(u -> u.basis() != Basis.OBSERVED)) {
      unsure.clear();
      found.clear();
      found.addAll(inference.assumed());
    }
    found.replaceAll(versions::endedIfAtTarget);
    found.replaceAll(versions::fill);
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
        .anyMatch(upgrade -> upgrade.open() && upgrade.span().to() >= context.end())) {
      unknown.add(new Span(context.end(), Ticks.FOREVER));
    }
    List<Window.Part> parts =
        found.stream().map(u -> new Window.Part(u.span(), u.basis(), u.source())).toList();
    return Window.of(parts, Truth.during(unknown).atMost(Truth.UNKNOWN));
  }

  /** With no markers, progress that stops and goes on towards the same version is one upgrade. */
  private void joinResumed() {
    for (int i = found.size() - 1; i > 0; i--) {
      Upgrade first = found.get(i - 1);
      Upgrade next = found.get(i);
      MonitorRun run = context.runs().at(first.span().from());
      boolean resumed =
          run != null
              && run.span().contains(next.span().from())
              && new Markers(context).in(run.span()).isEmpty()
              && !history.isKnown()
              && first.toVersion() != null
              && first.toVersion().equals(next.toVersion())
              && !context.evidence().given().facts().containsKey(Facts.TO_VERSION);
      if (resumed) {
        found.remove(i);
        // Between the two, the CVO may already have named the target as the cluster's version.
        String from =
            first.fromVersion() != null || Objects.equals(next.fromVersion(), next.toVersion())
                ? first.fromVersion()
                : next.fromVersion();
        Upgrade both =
            of(first.span().hull(next.span()), next.open(), first.basis(), first.source());
        found.set(
            i - 1,
            both.withVersions(from, next.toVersion()).withResult(next.result(), next.note()));
      }
    }
  }

  private void findIn(MonitorRun run) {
    List<Upgrade> inRun = new Markers(context).upgrades(run);
    boolean watchedProgress =
        context
            .changes(Subject.CLUSTER_VERSION, Names.PROGRESSING)
            .anyMatch(c -> run.span().contains(Ticks.of(c.at())));
    if (inRun.isEmpty() && watchedProgress) {
      inRun = inference.progressing(run.span());
    }
    if (inRun.isEmpty()) {
      inRun = ofHistory.stream().filter(upgrade -> upgrade.span().overlaps(run.span())).toList();
    }
    if (inRun.isEmpty()) {
      inRun = quotedByJunit(run);
    }
    if (inRun.isEmpty() && !history.isKnown()) {
      inRun = inference.inferred(run.span(), run.extent() != Extent.COMPLETE);
      if (!inRun.isEmpty() || !run.isWhole()) {
        unsure.add(run.span());
      }
    }
    for (Upgrade upgrade : inRun) {
      boolean outlasts =
          upgrade.basis() == Basis.OBSERVED
              && run.isWhole()
              && (upgrade.open() || upgrade.span().to() > run.span().to());
      if (isNew(upgrade.span())) {
        found.add(outlasts ? upgrade.withResult(Result.FAILED, OUTLASTS) : upgrade);
      }
    }
  }

  /** origin's failures quote the upgrade's window, and not how the upgrade ended. */
  private List<Upgrade> quotedByJunit(MonitorRun run) {
    for (SuiteRuns.JunitFile junit : context.suites().unrecorded()) {
      Instant from = junit.suite().upgradeFrom();
      Instant to = junit.suite().upgradeTo();
      if (from != null && to != null && Span.closed(from, to).overlaps(run.span())) {
        return List.of(of(Span.closed(from, to), false, Basis.OBSERVED, junit.suite().source()));
      }
    }
    return List.of();
  }

  /** An excerpt beside a snapshot must not hide the upgrade that the snapshot alone would show. */
  private void addLatestOfHistory() {
    if (!ofHistory.isEmpty()) {
      Upgrade latest = ofHistory.get(ofHistory.size() - 1);
      if (isNew(latest.span())) {
        found.add(latest);
        found.sort(Comparator.comparingLong(upgrade -> upgrade.span().from()));
      }
    }
  }

  private void findUnmonitored() {
    Span all = new Span(Ticks.BEGINNING, context.end());
    Optional<Long> streamStart =
        context.runs().stream().findFirst().map(first -> first.span().from());
    if (history.isKnown()) {
      if (streamStart.isEmpty()) {
        addLatestOfHistory();
      } else {
        // A stream with no times of its own may have run on after its last change.
        ofHistory.stream().filter(u -> u.span().to() > streamStart.get()).forEach(found::add);
      }
      return;
    }
    inference.progressing(all).stream()
        .map(this::endedIfLaterAtRest)
        .flatMap(upgrade -> versions.unlessRestart(upgrade).stream())
        .forEach(found::add);
    if (found.isEmpty()) {
      found.addAll(inference.inferred(all, true));
      // As with a monitor, the time before a stream is out of scope.
      Span asked = new Span(streamStart.orElse(Ticks.BEGINNING), Ticks.FOREVER);
      unsure.addAll(inference.cvoProgressing().known().not().spans(Truth.SURE, asked));
    }
  }

  /** Between two requests for ClusterVersion, only the second shows when the upgrade ended. */
  private Upgrade endedIfLaterAtRest(Upgrade upgrade) {
    return inference.cvoProgressing().within(new Span(upgrade.span().to(), context.end())).stream()
        .filter(next -> next.basis() != Basis.HINTED)
        .findFirst()
        .filter(next -> upgrade.open() && next.is(Names.FALSE))
        .map(
            rest ->
                of(
                        new Span(upgrade.span().from(), rest.span().from()),
                        false,
                        upgrade.basis(),
                        upgrade.source())
                    .withResult(Result.COMPLETED, ""))
        .orElse(upgrade);
  }

  /** An upgrade that is running at the capture counts, whether or not a monitor saw it. */
  private void addStillRunning() {
    Optional<Upgrade> running = ofHistory.stream().filter(Upgrade::open).findFirst();
    if (running.isEmpty() || !context.snapshots().isCurrent(Subject.CLUSTER_VERSION)) {
      return;
    }
    Upgrade last = found.isEmpty() ? null : found.get(found.size() - 1);
    if (last == null || !last.span().overlaps(running.get().span())) {
      found.add(running.get());
    } else if (last.open()) {
      found.set(found.size() - 1, last.withEnd(context.end()));
    }
  }

  private boolean isNew(Span span) {
    return found.stream().noneMatch(known -> known.span().overlaps(span));
  }

  /** An upgrade whose versions and result are not known yet. */
  static Upgrade of(Span span, boolean open, Basis basis, FileLocation source) {
    return new Upgrade(span, open, null, null, null, "", basis, source);
  }

  static Upgrade open(Span span, FileLocation source) {
    return of(span, true, Basis.OBSERVED, source).withResult(Result.RUNNING, "");
  }
}
