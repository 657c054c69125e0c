package io.holdfast.derive.upgrade;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.AbnormalSpan;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.ReportedChange;
import io.holdfast.recording.Upgrade;
import io.holdfast.recording.Window;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds the upgrades that took place while nothing recorded the operators. */
public record UnrecordedUpgrades(DerivationContext setting, Upgrades upgrades) {

  public List<Window.Part> find() {
    List<Window.Part> found = new ArrayList<>();
    Stream.of(ofJunit(), ofWatches(), beforeMonitor())
        .flatMap(some -> some)
        .filter(upgrade -> !recordsOperators(upgrade.span()))
        .forEach(
            upgrade -> {
              if (found.stream().noneMatch(known -> known.span().overlaps(upgrade.span()))) {
                found.add(upgrade);
              }
            });
    return found;
  }

  /** An upgrade's suite ran up to the next suite or monitor, at the longest. */
  private Stream<Window.Part> ofJunit() {
    return setting.suites().unrecorded().stream()
        .filter(run -> run.suite().upgrade())
        .map(
            run -> {
              Span known = run.known();
              if (known == null) {
                long before =
                    setting.phases().list().stream()
                        .filter(MonitorRun::watchesAll)
                        .mapToLong(phase -> phase.span().from())
                        .min()
                        .orElse(Ticks.FOREVER);
                return new Window.Part(
                    new Span(Ticks.BEGINNING, before), Basis.OBSERVED, run.suite().source());
              }
              long next =
                  Stream.concat(
                          setting.phases().list().stream()
                              .filter(MonitorRun::watchesAll)
                              .map(MonitorRun::span),
                          setting.suites().all().stream()
                              .filter(other -> !other.suite().upgrade())
                              .flatMap(other -> Stream.ofNullable(other.known())))
                      .mapToLong(Span::from)
                      .filter(from -> from >= known.to())
                      .min()
                      .orElse(known.to() + Ticks.of(setting.knowledge().longestGapInJob()));
              return new Window.Part(
                  new Span(known.from(), next), Basis.OBSERVED, run.suite().source());
            });
  }

  /** A watch of ClusterVersion alone, or a monitor's lines on it. A snapshot keeps its verdict. */
  private Stream<Window.Part> ofWatches() {
    boolean snapshots = setting.snapshots().subjects().stream().anyMatch(Subject::isOperator);
    return upgrades.list().stream()
        .filter(
            upgrade ->
                !snapshots
                    && upgrade.basis() == Basis.OBSERVED
                    && setting.phases().where(phase -> true).max(upgrade.span()) > 0)
        .map(UnrecordedUpgrades::stretch);
  }

  /** A job whose monitor ran only after the upgrade that ClusterVersion's history shows. */
  private Stream<Window.Part> beforeMonitor() {
    return setting.phases().list().stream().filter(MonitorRun::watchesAll).findFirst().stream()
        .filter(first -> upgrades.list().isEmpty())
        .flatMap(
            first ->
                upgrades.history().upgrades(setting.end()).stream()
                    .filter(
                        upgrade ->
                            upgrade.span().to() <= first.span().from()
                                && !new Span(upgrade.span().to(), first.span().from())
                                    .longerThan(setting.knowledge().longestGapInJob())))
        .map(UnrecordedUpgrades::stretch);
  }

  private static Window.Part stretch(Upgrade upgrade) {
    return new Window.Part(upgrade.span(), upgrade.basis(), upgrade.source());
  }

  /** What a JUnit file quotes is no record of the operators that it does not quote. */
  private boolean recordsOperators(Span span) {
    return setting.phases().where(MonitorRun::watchesAll).max(span) > 0
        || setting
            .dossier()
            .all(Observation.class)
            .anyMatch(one -> isOfOperator(one, span) && !setting.suites().isOfJunit(one.source()));
  }

  private static boolean isOfOperator(Observation one, Span span) {
    if (one instanceof Change change) {
      return change.subject().isOperator()
          && Span.closed(change.at(), Objects.requireNonNullElse(change.until(), change.at()))
              .overlaps(span);
    }
    if (one instanceof AbnormalSpan spell) {
      return spell.subject().isOperator()
          && Stream.of(spell.from(), spell.to())
              .anyMatch(time -> time != null && span.contains(Ticks.of(time)));
    }
    return one instanceof ReportedChange notice
        && Span.closed(notice.first(), notice.last()).overlaps(span);
  }
}
