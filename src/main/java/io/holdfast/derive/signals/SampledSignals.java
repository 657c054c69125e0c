package io.holdfast.derive.signals;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.UpdateHistory;
import io.holdfast.evidence.MetricNames;
import io.holdfast.evidence.Observation.Samples;
import io.holdfast.knowledge.ClusterKnowledge;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Turns Prometheus's samples into signals. A sample proves an instant. The time between two equal
 * samples of successive scrapes is inferred, and all other time is unknown.
 */
final class SampledSignals {
  private static final String UPDATED = "Updated";

  private final DerivationContext context;
  private final Map<Subject, Map<String, List<Samples>>> runs = new TreeMap<>();
  private final Map<Subject, Map<String, Signal>> signals = new HashMap<>();

  /** The longest step of any series, in ticks. */
  private long step;

  SampledSignals(DerivationContext context) {
    this.context = context;
    for (Samples run :
        context.all(Samples.class).sorted(Comparator.comparing(Samples::from)).toList()) {
      subjectOf(run)
          .ifPresent(
              subject ->
                  runs.computeIfAbsent(subject, same -> new TreeMap<>())
                      .computeIfAbsent(
                          key(run.metric(), run.label("condition")), same -> new ArrayList<>())
                      .add(run));
      step = Math.max(step, Ticks.of(Duration.ofMillis(run.stepMillis())));
    }
    runs.forEach(
        (subject, own) ->
            signals.put(
                subject,
                subject.is(Kind.MACHINE_CONFIG_POOL) ? ofPool(own) : ofOperator(subject, own)));
  }

  private static String key(String metric, String condition) {
    return metric + " " + condition;
  }

  private static Optional<Subject> subjectOf(Samples run) {
    if (run.metric().equals(MetricNames.CLUSTER_VERSION)) {
      return Optional.of(Subject.CLUSTER_VERSION);
    }
    if (MetricNames.requiredLabels(run.metric()).stream()
        .anyMatch(label -> run.label(label).isEmpty())) {
      return Optional.empty();
    }
    String name = run.label("name");
    return Optional.of(
        MetricNames.requiredLabels(run.metric()).contains("pool")
            ? Subject.of(Kind.MACHINE_CONFIG_POOL, run.label("pool"))
            : name.equals(Subject.CLUSTER_VERSION.name())
                ? Subject.CLUSTER_VERSION
                : Subject.operator(name));
  }

  Set<Subject> subjects() {
    return runs.keySet();
  }

  Set<String> names(Subject subject) {
    return signals.getOrDefault(subject, Map.of()).keySet();
  }

  /** The tick of the subject's last sample, if the evidence ends soon after it. */
  Optional<Truth> capture(Subject subject) {
    return signals.getOrDefault(subject, Map.of()).values().stream()
        .flatMap(signal -> signal.last().stream())
        .map(last -> last.span().to())
        .max(Comparator.naturalOrder())
        .filter(end -> end + Ticks.of(context.knowledge().sameCaptureWithin()) >= context.end())
        .map(end -> Truth.during(Span.tick(end - 1)));
  }

  /**
   * Other records have exact times, so samples fill only their gaps, and add the trouble that they
   * lack.
   */
  Signal addTo(Signal recorded, Subject subject, String name) {
    Signal sampled = signals.getOrDefault(subject, Map.of()).get(name);
    if (sampled == null) {
      return recorded;
    }
    Signal sure =
        new Signal(
            recorded.segments().stream()
                .filter(one -> one.basis().grade() > Basis.ASSUMED.grade())
                .toList());
    String normal = context.knowledge().normal(subject, name);
    long near = step + Ticks.of(ClusterKnowledge.builtIn().samples().scrapedEvery());
    List<Segment> missed = new ArrayList<>();
    List<Span> late = new ArrayList<>();
    for (Segment one : sampled.segments()) {
      boolean onRecord =
          sure.within(new Span(one.span().from() - near, one.span().to() + near)).stream()
              .anyMatch(other -> other.is(one.value()));
      if (normal != null && !one.is(normal) && !onRecord) {
        missed.add(one);
      } else if (normal != null
          && !one.is(normal)
          && one.span().length().isZero()
          && one.basis() == Basis.INFERRED) {
        late.add(one.span());
      }
    }
    // Other records that missed the trouble do not show when it began or ended.
    Truth troubled = Truth.during(missed.stream().map(Segment::span).toList());
    List<Span> edges =
        sampled.known().not().spans(Truth.SURE).stream()
            .filter(gap -> troubled.at(gap.from() - 1) > 0 || troubled.at(gap.to()) > 0)
            .map(
                gap ->
                    troubled.at(gap.to()) > 0
                        ? gap.intersect(new Span(gap.to() - near, gap.to()))
                        : gap.intersect(Span.before(gap.from() + near)))
            .toList();
    return sure.overlaid(missed)
        .orElse(sampled.without(late))
        .orElse(recorded)
        .without(edges)
        .merged();
  }

  private Map<String, Signal> ofOperator(Subject subject, Map<String, List<Samples>> own) {
    Map<String, Signal> found = new TreeMap<>();
    own.values().stream()
        .filter(all -> all.get(0).metric().equals(MetricNames.CONDITIONS))
        .forEach(
            all ->
                found.put(
                    all.get(0).label("condition"),
                    signal(all, run -> status(run, run.value() == 1 ? Names.TRUE : Names.FALSE))));
    List<Samples> up = own.getOrDefault(key(MetricNames.UP, ""), List.of());
    if (!up.isEmpty()) {
      // A condition that is Unknown has no series, but the operator is then not up.
      String down = found.containsKey(Names.AVAILABLE) ? Names.UNKNOWN : Names.FALSE;
      Signal available =
          signal(
              up,
              run ->
                  status(
                      run,
                      run.value() == 1
                          ? Names.TRUE
                          : run.label("reason").equals("NoAvailableCondition")
                              ? Names.ABSENT
                              : down));
      found.merge(
          Names.AVAILABLE,
          available,
          (conditions, rest) -> conditions.orElse(rest.during(withoutEdgesOf(conditions, rest))));
      if (subject.isOperator()) {
        found.put(
            Names.VERSION,
            signal(
                up,
                run ->
                    State.of(
                        run.label("version").isEmpty() ? Names.ABSENT : run.label("version"))));
      }
    }
    found.replaceAll(
        (name, signal) ->
            withHiddenChanges(
                signal,
                own.getOrDefault(key(MetricNames.TRANSITIONS, name), List.of()),
                own.getOrDefault(key(MetricNames.CONDITIONS, name), List.of())));
    if (!subject.isOperator() && !UpdateHistory.of(context.evidence()).isKnown()) {
      found.computeIfPresent(Names.PROGRESSING, (name, signal) -> withoutShortGaps(signal));
    }
    return found;
  }

  /**
   * Where the two metrics were exported at different instants, "not up" beside Available=False is
   * the same outage.
   */
  private Truth withoutEdgesOf(Signal conditions, Signal up) {
    List<Span> outages =
        conditions.is(Names.FALSE).spans(Truth.SURE).stream()
            .map(span -> new Span(span.from() - step + 1, span.to() + step - 1))
            .toList();
    return Truth.during(outages).and(up.is(Names.UNKNOWN).atLeast(Truth.SURE)).not();
  }

  /** Prometheus drops a label whose value is empty. It has no messages. */
  private static State status(Samples run, String value) {
    return new State(value, run.label("reason"), null);
  }

  /**
   * Without {@code cluster_version}, an upgrade is found by Progressing, and the CVO restarts in
   * every upgrade.
   */
  private static Signal withoutShortGaps(Signal signal) {
    List<Segment> fills = new ArrayList<>();
    for (int i = 1; i < signal.segments().size(); i++) {
      Segment before = signal.segments().get(i - 1);
      Span gap = new Span(before.span().to(), signal.segments().get(i).span().from());
      if (!gap.isEmpty() && !gap.longerThan(ClusterKnowledge.builtIn().samples().longestStep())) {
        fills.add(new Segment(gap, before.state(), Basis.INFERRED, before.source()));
      }
    }
    return signal.orElse(new Signal(fills));
  }

  /**
   * Joins the series of one signal. A new reason, version or pod starts a new series, and a query
   * can repeat the old one for minutes, so the one that began later counts.
   */
  private static Signal signal(List<Samples> sorted, Function<Samples, State> stateOf) {
    NavigableMap<Long, Segment> pieces = new TreeMap<>();
    for (Samples run : sorted) {
      State state = stateOf.apply(run);
      Span span = withoutRepeats(run, state, pieces);
      Long first = pieces.floorKey(span.from());
      for (Segment old :
          List.copyOf(pieces.subMap(first == null ? span.from() : first, span.to()).values())) {
        pieces.remove(old.span().from());
        // Where two series overlap and differ, the change still lies somewhere within a step.
        long margin =
            old.basis() == Basis.INFERRED && old.span().overlaps(span) && !old.is(state.value())
                ? Ticks.of(Duration.ofMillis(run.stepMillis())) - 1
                : 0;
        Span before = old.span().intersect(Span.before(span.from() - margin));
        Span after = old.span().intersect(new Span(span.to() + margin, Ticks.FOREVER));
        Stream.of(before, after)
            .filter(part -> !part.isEmpty())
            .forEach(part -> pieces.put(part.from(), old.over(part)));
        Span gap = new Span(old.span().to(), span.from());
        if (!gap.isEmpty()
            && old.is(state.value())
            && MetricNames.areSuccessive(gap.length().toMillis(), run.stepMillis())) {
          pieces.put(gap.from(), new Segment(gap, old.state(), Basis.INFERRED, old.source()));
        }
      }
      pieces.put(
          span.from(), new Segment(Span.tick(span.from()), state, Basis.OBSERVED, run.source()));
      pieces.put(
          span.from() + 1,
          new Segment(
              new Span(span.from() + 1, span.to()),
              state,
              run.from().equals(run.to()) ? Basis.OBSERVED : Basis.INFERRED,
              run.source()));
    }
    return new Signal(List.copyOf(pieces.values())).merged();
  }

  /**
   * The CVO counts every change of a status. If the count grew between two equal samples, the
   * condition left that status and came back.
   */
  private static Signal withHiddenChanges(
      Signal signal, List<Samples> counts, List<Samples> conditions) {
    List<Span> gaps = new ArrayList<>();
    List<Segment> spells = new ArrayList<>();
    for (int i = 0; i < counts.size(); i++) {
      Samples count = counts.get(i);

      Optional<Samples> last =
          counts.subList(Math.max(0, i - 8), i).stream()
              .filter(one -> one.from().isBefore(count.from()))
              .reduce((earlier, later) -> later);
      Optional<Instant> scrapeBefore = scrapeBefore(count, conditions);
      // The counter has no series until the first change, and none again after a restart.
      boolean fromZero =
          scrapeBefore.isPresent()
              && last.filter(
                      one ->
                          !one.to()
                              .isBefore(scrapeBefore.get().minusMillis(count.stepMillis() / 2)))
                  .isEmpty();
      double changes =
          fromZero
              ? count.value()
              : last.map(one -> count.value() - (count.value() < one.value() ? 0 : one.value()))
                  .orElse(0.0);
      Instant from =
          last.map(Samples::to)
              .filter(to -> !fromZero && to.isBefore(count.from()))
              .or(() -> scrapeBefore)
              .orElse(count.from().minusMillis(count.stepMillis()));
      Span gap = new Span(Ticks.lastOf(from) + 1, Ticks.of(count.from()));
      Segment before = signal.at(gap.from() - 1);
      Segment after = signal.at(gap.to());
      if (changes > 0
          && !gap.isEmpty()
          && before != null
          && after != null
          && before.is(after.value())
          && signal.within(gap).stream().allMatch(one -> one.is(after.value()))) {
        gaps.add(gap);
        String other = Names.opposite(before.value());
        long middle = Ticks.of(from.plus(Duration.between(from, count.from()).dividedBy(2)));
        if (changes >= 2 && other != null) {
          spells.add(
              new Segment(Span.tick(middle), State.of(other), Basis.INFERRED, count.source()));
        }
      }
    }
    return signal
        .without(gaps)
        .orElse(
            new Signal(
                spells.stream()
                    .sorted(Comparator.comparingLong(one -> one.span().from()))
                    .filter(distinctTicks())
                    .toList()));
  }

  /**
   * When the condition was last sampled before a run of its counter. Across missed scrapes, only
   * the counter's own file counts, since another may have been exported without the counter.
   */
  private static Optional<Instant> scrapeBefore(Samples count, List<Samples> conditions) {
    Instant half = count.from().minusMillis(count.stepMillis() / 2);
    return conditions.stream()
        .filter(one -> one.from().isBefore(half))
        .filter(
            one ->
                !one.to().isBefore(count.from())
                    || one.source().path().equals(count.source().path()))
        .map(
            one ->
                one.to().isBefore(half) ? one.to() : count.from().minusMillis(count.stepMillis()))
        .max(Comparator.naturalOrder());
  }

  /**
   * A range query repeats a series' last sample until a staleness marker ends it, and for five
   * minutes at most. That shows where an older series with another value outlasts the run.
   */
  private static Span withoutRepeats(
      Samples run, State state, NavigableMap<Long, Segment> earlier) {
    Span span = Span.closed(run.from(), run.to());
    Map.Entry<Long, Segment> other = earlier.floorEntry(span.to());
    Instant real = run.to().minus(ClusterKnowledge.builtIn().samples().longestStep());
    boolean repeated =
        other != null
            && other.getValue().span().contains(span.to())
            && !other.getValue().is(state.value())
            && !real.isBefore(run.from());
    return repeated ? Span.closed(run.from(), real) : span;
  }

  /** Two exports may both have a spell. */
  private static Predicate<Segment> distinctTicks() {
    Set<Long> seen = new HashSet<>();
    return one -> seen.add(one.span().from());
  }

  /** The counts of machines show only a part of a pool's conditions. */
  private Map<String, Signal> ofPool(Map<String, List<Samples>> own) {
    Function<String, Signal> count =
        metric ->
            signal(
                own.getOrDefault(key(metric, ""), List.of()),
                run -> State.of(String.valueOf((long) run.value())));
    Signal all = count.apply(MetricNames.MACHINES);
    Signal updated = count.apply(MetricNames.UPDATED_MACHINES);
    List<Segment> complete = new ArrayList<>();
    for (Span piece : Signal.split(Span.ALWAYS, List.of(all, updated))) {
      Segment one = all.at(piece.from());
      Segment other = updated.at(piece.from());
      if (one != null && other != null) {
        complete.add(
            new Segment(
                piece,
                State.of(one.is(other.value()) ? Names.TRUE : Names.FALSE),
                Basis.INFERRED,
                other.source()));
      }
    }
    Signal isUpdated = bridged(new Signal(complete));
    Signal degraded =
        bridged(
            mapped(
                count.apply(MetricNames.DEGRADED_MACHINES),
                value ->
                    value.equals("0")
                        ? Names.FALSE
                        : Names
                            .TRUE)); // A paused pool is neither Updated nor Updating, and none of
    // its machines moves.
    Truth unavailable = count.apply(MetricNames.UNAVAILABLE_MACHINES).is("0").not();
    Truth busy =
        Truth.during(
            isUpdated.is(Names.FALSE).spans(Truth.SURE).stream()
                .filter(
                    span ->
                        unavailable.max(span) > 0
                            || updated.within(span).stream().map(Segment::value).distinct().count()
                                > 1)
                .toList());
    Signal updating =
        mapped(isUpdated, value -> value.equals(Names.TRUE) ? Names.FALSE : Names.TRUE)
            .during(isUpdated.is(Names.TRUE).or(busy));
    return Map.of(
        UPDATED,
        isUpdated,
        "Updating",
        updating,
        "NodeDegraded",
        degraded,
        Names.DEGRADED,
        degraded.during(degraded.is(Names.TRUE)));
  }

  /** Two counts that differ may give one status, which then holds between their samples. */
  private Signal bridged(Signal signal) {
    List<Segment> fills = new ArrayList<>();
    for (int i = 1; i < signal.segments().size(); i++) {
      Segment before = signal.segments().get(i - 1);
      Segment after = signal.segments().get(i);
      if (before.is(after.value())
          && MetricNames.areSuccessive(after.span().from() - before.span().to(), step)) {
        fills.add(before.over(new Span(before.span().to(), after.span().from())));
      }
    }
    return signal.overlaid(fills).merged();
  }

  private static Signal mapped(Signal signal, UnaryOperator<String> change) {
    return new Signal(
            signal.segments().stream()
                .map(
                    one ->
                        new Segment(
                            one.span(),
                            State.of(change.apply(one.value())),
                            Basis.INFERRED,
                            one.source()))
                .toList())
        .merged();
  }
}
