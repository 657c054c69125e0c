package io.holdfast.derive.merge;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.derive.merge.Point.Role;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns one signal's points into segments: how long each holds, and what follows from it. */
final class SegmentBuilder {
  private final DerivationContext setting;
  private final Subject subject;
  private final String signal;
  private final Truth alive;
  private final @Nullable String normal;
  private final EventContinuity chain;
  private final List<Point> points = new ArrayList<>();

  /** The points come in time order. Those that share a time are given ticks in that order. */
  SegmentBuilder(
      DerivationContext setting,
      Subject subject,
      String signal,
      Truth alive,
      ReportedChanges.Row sorted) {
    this.chain = new EventContinuity(setting.knowledge(), signal, sorted.folded());
    this.setting = setting;
    this.subject = subject;
    this.signal = signal;
    this.alive = alive;
    this.normal = setting.knowledge().normal(subject, signal);
    long free = Ticks.BEGINNING;
    for (Point point : sorted.points()) {
      // What vouches for a value does so past other records of the same value.
      Point last = points.isEmpty() ? point : points.get(points.size() - 1);
      points.add(
          point
              .at(Math.max(point.at(), free))
              .holding(last.value().equals(point.value()) ? last.holds() : 0));
      free = Math.max(point.at(), free) + 1;
    }
  }

  Signal paint() {
    List<Segment> held = new ArrayList<>();
    List<Segment> instantsBefore = new ArrayList<>();
    for (int i = 0; i < points.size(); i++) {
      Point point = points.get(i);
      if (point.role() != Role.LOST) {
        hold(point, i + 1 < points.size() ? points.get(i + 1) : null, held);
        instantBefore(point).ifPresent(instantsBefore::add);
      }
    }
    Signal known = new Signal(held);
    List<Segment> openings = new ArrayList<>();
    for (MonitorRun phase : setting.phases().list()) {
      if (covers(phase) && known.at(phase.span().from()) == null) {
        opening(phase, known).ifPresent(openings::add);
      }
    }
    return known
        .orElse(new Signal(openings))
        .orElse(new Signal(instantsBefore))
        .during(alive)
        .joined();
  }

  private void hold(Point point, @Nullable Point next, List<Segment> held) {
    long limit = next == null ? Ticks.FOREVER : next.at();
    long vouched = Math.min(limit, Math.max(point.holds(), point.at() + 1));
    held.add(
        new Segment(new Span(point.at(), vouched), point.state(), point.basis(), point.source()));
    if (vouched == limit) {
      return;
    }
    MonitorRun phase = setting.phases().at(vouched - 1);
    boolean covered = phase != null && covers(phase);
    Basis linked = next == null ? null : chain.link(point, next, isAbnormal(point.value()));
    if (linked != null) {
      held.add(new Segment(new Span(vouched, limit), point.state(), linked, point.source()));
      return;
    }
    // A stream's points say how long they hold, and an operator's own word holds only in a chain.
    if (phase == null
        || phase.extent() == Extent.STREAM
        || !subject.isMonitored()
        || (point.told() != null && (!covered || isAbnormal(point.value())))) {
      return;
    }
    Span rest = new Span(vouched, Math.min(limit, phase.span().to()));
    boolean watched = point.role() != Role.SINCE && point.role() != Role.READ;
    Basis basis = null;
    if (covered) {
      basis = watched ? point.basis() : Basis.INFERRED;
    } else if (watched && next != null && phase.span().contains(next.at())) {
      // The same change twice in an excerpt means that the one between them was left out.
      basis = next.role() == Role.EDGE && next.value().equals(point.value()) ? null : point.basis();
    } else if (watched && isAbnormal(point.value())) {
      basis = Basis.INFERRED;
    }
    if (basis != null && !rest.isEmpty()) {
      held.add(new Segment(rest, point.state(), basis, point.source()));
    }
  }

  /** What held from the start of a complete watch to its first record of the signal. */
  private Optional<Segment> opening(MonitorRun phase, Signal known) {
    Point first =
        points.stream().filter(point -> phase.span().contains(point.at())).findFirst().orElse(null);
    Span span = new Span(phase.span().from(), first == null ? phase.span().to() : first.at());
    if (span.isEmpty()) {
      return Optional.empty();
    }
    String before = first == null ? null : valueBefore(first);
    if (first != null && before != null) {
      return Optional.of(new Segment(span, State.of(before), Basis.INFERRED, first.source()));
    }
    boolean doubted = first != null && first.role() != Role.EDGE && first.role() != Role.RESTATED;
    List<Segment> earlier = known.within(new Span(Ticks.BEGINNING, span.from()));
    boolean wasAbnormal = !earlier.isEmpty() && isAbnormal(earlier.get(earlier.size() - 1).value());
    boolean expected =
        subject.is(Kind.CLUSTER_VERSION) || setting.knowledge().operator(subject).isPresent();
    return normal == null || doubted || wasAbnormal || !expected
        ? Optional.empty()
        : Optional.of(
            new Segment(
                span, State.of(normal), Basis.ASSUMED, FileLocation.of(phase.source().path())));
  }

  private @Nullable String valueBefore(Point first) {
    return switch (first.role()) {
      case EDGE -> first.previous() != null ? first.previous() : Names.opposite(first.value());
      case READ -> first.value();
      // The watch saw no change, so the transition time was rewritten, or the watch missed it.
      case SINCE -> isAbnormal(first.value()) ? null : first.value();
      case GUESSED, RESTATED, LOST -> null;
    };
  }

  /** The one tick before a change, which makes it a change even where nothing else is known. */
  private Optional<Segment> instantBefore(Point point) {
    Span tick = Span.tick(point.at() - 1);
    if (point.role() == Role.EDGE && point.previous() != null) {
      return Optional.of(
          new Segment(tick, State.of(point.previous()), Basis.INFERRED, point.source()));
    }
    if (point.role() == Role.EDGE && normal != null && isAbnormal(point.value())) {
      return Optional.of(new Segment(tick, State.of(normal), Basis.INFERRED, point.source()));
    }
    String opposite = Names.opposite(point.value());
    boolean rewrites =
        setting
            .knowledge()
            .operator(subject)
            .filter(OpenShiftKnowledge.Operator::rewritesTransitionTimes)
            .isPresent();
    boolean hinted = point.role() == Role.GUESSED || (point.role() == Role.SINCE && !rewrites);
    return hinted && opposite != null
        ? Optional.of(new Segment(tick, State.of(opposite), Basis.HINTED, point.source()))
        : Optional.empty();
  }

  /** A monitor that can miss a condition still sees it if it has recorded one change of it. */
  private boolean covers(MonitorRun phase) {
    return phase.covers(subject, signal)
        && (setting.knowledge().evidence().isMonitored(subject, signal)
            || points.stream()
                .anyMatch(point -> point.role() == Role.EDGE && phase.span().contains(point.at())));
  }

  private boolean isAbnormal(String value) {
    return normal != null && !value.equals(normal) && !value.equals(Names.ABSENT);
  }
}
