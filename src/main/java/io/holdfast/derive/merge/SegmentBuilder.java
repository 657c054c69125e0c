package io.holdfast.derive.merge;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.MonitorRuns.MonitorRun;
import io.holdfast.derive.merge.Point.Role;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.knowledge.OpenShiftKnowledge.Operator;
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
  private final DerivationContext context;
  private final Subject subject;
  private final String signal;
  private final Truth alive;
  private final @Nullable String normal;
  private final EventContinuity continuity;
  private final List<Point> points = new ArrayList<>();

  /** The points come in time order. Those that share a time are given ticks in that order. */
  SegmentBuilder(
      DerivationContext context,
      Subject subject,
      String signal,
      Truth alive,
      ReportedChanges.Series sorted) {
    this.continuity = new EventContinuity(context.knowledge(), signal, sorted.aggregated());
    this.context = context;
    this.subject = subject;
    this.signal = signal;
    this.alive = alive;
    this.normal = context.knowledge().normal(subject, signal);
    long free = Ticks.BEGINNING;
    for (Point point : sorted.points()) {
      // A record that proves a value does so past later records of the same value.
      Point last = points.isEmpty() ? point : points.get(points.size() - 1);
      long at = Math.max(point.at(), free);
      points.add(point.at(at).holding(last.value().equals(point.value()) ? last.holds() : 0));
      free = at + 1;
    }
  }

  Signal build() {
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
    for (MonitorRun run : context.runs().list()) {
      if (covers(run) && known.at(run.span().from()) == null) {
        opening(run, known).ifPresent(openings::add);
      }
    }
    return known
        .orElse(new Signal(openings))
        .orElse(new Signal(instantsBefore))
        .during(alive)
        .merged();
  }

  private void hold(Point point, @Nullable Point next, List<Segment> held) {
    long limit = next == null ? Ticks.FOREVER : next.at();
    long provenUntil = Math.min(limit, Math.max(point.holds(), point.at() + 1));
    held.add(
        new Segment(
            new Span(point.at(), provenUntil), point.state(), point.basis(), point.source()));
    if (provenUntil == limit) {
      return;
    }
    MonitorRun run = context.runs().at(provenUntil - 1);
    boolean covered = run != null && covers(run);
    Basis linked = next == null ? null : continuity.link(point, next, isAbnormal(point.value()));
    if (linked != null) {
      held.add(new Segment(new Span(provenUntil, limit), point.state(), linked, point.source()));
      return;
    }
    // A stream's points have their own end. A reported value needs a next record to hold.
    if (run == null
        || run.extent() == Extent.STREAM
        || !subject.isMonitored()
        || (point.channel() != null && (!covered || isAbnormal(point.value())))) {
      return;
    }
    Span rest = new Span(provenUntil, Math.min(limit, run.span().to()));
    boolean watched = point.role() != Role.SINCE && point.role() != Role.READ;
    Basis basis = null;
    if (covered) {
      basis = watched ? point.basis() : Basis.INFERRED;
    } else if (watched && next != null && run.span().contains(next.at())) {
      // The same change twice in an excerpt means that the one between them was left out.
      basis = next.role() == Role.EDGE && next.value().equals(point.value()) ? null : point.basis();
    } else if (watched && isAbnormal(point.value())) {
      basis = Basis.INFERRED;
    }
    if (basis != null && !rest.isEmpty()) {
      held.add(new Segment(rest, point.state(), basis, point.source()));
    }
  }

  /** Returns the value from the start of a complete watch to its first record of the signal. */
  private Optional<Segment> opening(MonitorRun run, Signal known) {
    Point first =
        points.stream().filter(point -> run.span().contains(point.at())).findFirst().orElse(null);
    Span span = new Span(run.span().from(), first == null ? run.span().to() : first.at());
    if (span.isEmpty()) {
      return Optional.empty();
    }
    String before = first == null ? null : valueBefore(first);
    if (first != null && before != null) {
      return Optional.of(new Segment(span, State.of(before), Basis.INFERRED, first.source()));
    }
    boolean uncertain = first != null && first.role() != Role.EDGE && first.role() != Role.RESTATED;
    List<Segment> earlier = known.within(new Span(Ticks.BEGINNING, span.from()));
    boolean wasAbnormal = !earlier.isEmpty() && isAbnormal(earlier.get(earlier.size() - 1).value());
    boolean expected = subject.is(Kind.CLUSTER_VERSION) || context.isInPayload(subject);
    if (normal == null || uncertain || wasAbnormal || !expected) {
      return Optional.empty();
    }
    FileLocation file = FileLocation.of(run.source().path());
    return Optional.of(new Segment(span, State.of(normal), Basis.ASSUMED, file));
  }

  private @Nullable String valueBefore(Point first) {
    // The watch saw no change, so the transition time was rewritten, or the watch missed it.
    boolean unchanged = first.role() == Role.SINCE && !isAbnormal(first.value());
    return unchanged ? first.value() : first.valueBefore();
  }

  /** Returns the tick before a change, so that it is a change even if nothing else is known. */
  private Optional<Segment> instantBefore(Point point) {
    Span tick = Span.tick(point.at() - 1);
    String before =
        point.previous() == null && isAbnormal(point.value()) ? normal : point.previous();
    if (point.role() == Role.EDGE && before != null) {
      return Optional.of(new Segment(tick, State.of(before), Basis.INFERRED, point.source()));
    }
    String opposite = Names.opposite(point.value());
    boolean rewrites =
        context.knowledge().operator(subject).filter(Operator::rewritesTransitionTimes).isPresent();
    boolean hinted = point.role() == Role.GUESSED || (point.role() == Role.SINCE && !rewrites);
    return hinted && opposite != null
        ? Optional.of(new Segment(tick, State.of(opposite), Basis.HINTED, point.source()))
        : Optional.empty();
  }

  /** A monitor that can miss a condition still sees it if it has recorded one change of it. */
  private boolean covers(MonitorRun run) {
    return run.covers(subject, signal)
        && (context.knowledge().evidence().isMonitored(subject, signal)
            || points.stream()
                .anyMatch(point -> point.role() == Role.EDGE && run.span().contains(point.at())));
  }

  private boolean isAbnormal(String value) {
    return normal != null && !value.equals(normal) && !value.equals(Names.ABSENT);
  }
}
