package io.holdfast.derive.upgrade;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.derive.coverage.SampledTimes;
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
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the upgrades that took place while nothing recorded the operators. */
public record UnrecordedUpgrades(DerivationContext context, Upgrades upgrades) {

  public List<Window.Part> find() {
    List<Window.Part> found = new ArrayList<>();
    Stream<Window.Part> suites =
        context.suites().unrecorded().stream()
            .filter(junit -> junit.suite().upgrade())
            .map(
                junit ->
                    new Window.Part(
                        longestSpan(junit.known()), Basis.OBSERVED, junit.suite().source()));
    Stream<Window.Part> others =
        Stream.concat(ofWatches(), beforeMonitor())
            .map(u -> new Window.Part(u.span(), u.basis(), u.source()));
    for (Window.Part upgrade : Stream.concat(suites, others).toList()) {
      if (!recordsOperators(upgrade.span())
          && found.stream().noneMatch(known -> known.span().overlaps(upgrade.span()))) {
        found.add(upgrade);
      }
    }
    return found;
  }

  /** An upgrade's suite ran up to the next suite or monitor, at the longest. */
  private Span longestSpan(@Nullable Span known) {
    Stream<Span> monitors =
        context.runs().stream().filter(MonitorRun::watchesAll).map(MonitorRun::span);
    if (known == null) {
      return new Span(Ticks.BEGINNING, monitors.mapToLong(Span::from).min().orElse(Ticks.FOREVER));
    }
    Stream<Span> suites =
        context.suites().all().stream()
            .filter(other -> !other.suite().upgrade())
            .flatMap(other -> Stream.ofNullable(other.known()));
    OptionalLong next =
        Stream.concat(monitors, suites)
            .mapToLong(Span::from)
            .filter(from -> from >= known.to())
            .min();
    return new Span(
        known.from(), next.orElse(known.to() + Ticks.of(context.knowledge().longestGapInJob())));
  }

  /** Upgrades in a watch of ClusterVersion alone. With operator snapshots, those are judged. */
  private Stream<Upgrade> ofWatches() {
    boolean snapshots = context.snapshots().subjects().stream().anyMatch(Subject::isOperator);
    return upgrades.list().stream()
        .filter(upgrade -> !snapshots && upgrade.basis() == Basis.OBSERVED)
        .filter(upgrade -> context.runs().where(run -> true).max(upgrade.span()) > 0);
  }

  /** A job whose monitor ran only after the upgrade that ClusterVersion's history shows. */
  private Stream<Upgrade> beforeMonitor() {
    Optional<MonitorRun> first = context.runs().stream().filter(MonitorRun::watchesAll).findFirst();
    if (first.isEmpty() || !upgrades.list().isEmpty()) {
      return Stream.empty();
    }
    long start = first.get().span().from();
    Duration longest = context.knowledge().longestGapInJob();
    return upgrades.history().upgrades(context.end()).stream()
        .filter(u -> u.span().to() <= start && !new Span(u.span().to(), start).longerThan(longest));
  }

  /** Lines that a JUnit file quotes do not count, since they omit the other operators. */
  private boolean recordsOperators(Span span) {
    return context.runs().where(MonitorRun::watchesAll).max(span) > 0
        || new SampledTimes(context.evidence()).coverMostOf(span)
        || context
            .all(Observation.class)
            .anyMatch(
                one -> isOfOperator(one, span) && !context.suites().isFromJunit(one.source()));
  }

  private static boolean isOfOperator(Observation one, Span span) {
    if (one instanceof Change change) {
      return change.subject().isOperator()
          && Span.closed(change.at(), Objects.requireNonNullElse(change.until(), change.at()))
              .overlaps(span);
    }
    if (one instanceof AbnormalSpan abnormal) {
      return abnormal.subject().isOperator()
          && abnormal.observedTimes().anyMatch(time -> span.contains(Ticks.of(time)));
    }
    return one instanceof ReportedChange change
        && Span.closed(change.first(), change.last()).overlaps(span);
  }
}
