package io.holdfast.derive.extra;

import io.holdfast.derive.coverage.OccurrenceTimes;
import io.holdfast.derive.coverage.OccurrenceTimes.Placed;
import io.holdfast.derive.signals.Derivation;
import io.holdfast.evidence.Labels;
import io.holdfast.evidence.Observation.Occurrence;
import io.holdfast.knowledge.ClusterKnowledge;
import io.holdfast.recording.ExtraSubjects;
import io.holdfast.recording.History;
import io.holdfast.recording.Window;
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
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/** Builds the histories of the subjects that are no objects of the API. */
public final class ExtraHistories {
  /** How an operator's conditions say which revisions its static pods have reached. */
  private static final Pattern AT_REVISION =
      Pattern.compile("[1-9]\\d*+ nodes? (?:is|are) at revision (\\d{1,9})");

  /** How long after the install an event of the install may still come. */
  private static final Duration SETTLING = Duration.ofMinutes(30);

  private final OccurrenceTimes times;
  private final Derivation derived;
  private final SortedMap<Subject, History> histories = new TreeMap<>();

  private ExtraHistories(OccurrenceTimes times, Derivation derived) {
    this.times = times;
    this.derived = derived;
  }

  public static ExtraSubjects of(Derivation derived) {
    OccurrenceTimes times = derived.occurrenceTimes();
    ExtraHistories built = new ExtraHistories(times, derived);
    built.addAll(
        Kind.ALERT,
        Map.of(Names.FIRING, Names.FALSE, Names.ALERT_ACTIVE, Names.FALSE),
        built::alert);
    built.addAll(Kind.BACKEND, Map.of(Names.AVAILABLE, Names.TRUE), built::backend);
    built.addAll(Kind.REPEATED_EVENT, Map.of(Names.REPEATS, "0"), built::event);
    built.addAll(Kind.STATIC_POD, Map.of(Names.MISSING, Names.FALSE), built::staticPod);
    built.addAll(
        Kind.CONTAINER, Map.of(Names.EXITS, "0", Names.TERMINATIONS, "0"), built::container);
    return new ExtraSubjects(
        built.histories,
        built.histories.values().stream()
            .mapToLong(history -> end(history.signals().values()))
            .reduce(times.end(), Math::max));
  }

  /** {@code quiet} has each signal's value while nothing occurs. */
  private void addAll(
      Kind kind, Map<String, String> quiet, BiFunction<History, List<Placed>, History> build) {
    if (!times.isRecorded(kind)) {
      return;
    }
    SortedMap<String, Signal> signals = new TreeMap<>();
    quiet.forEach(
        (name, value) -> signals.put(name, times.whileWatched(kind, value, Basis.INFERRED)));
    long watchedUntil = end(signals.values());
    Subject others = Subject.of(kind, ExtraSubjects.OTHERS);
    histories.put(others, withCapture(history(others, signals, Map.of(), false), watchedUntil));
    SubjectNames.group(times.of(kind), ExtraHistories::subjectOf, ExtraHistories::identity)
        .forEach(
            (subject, group) -> {
              Map<String, String> details = new TreeMap<>();
              details.put(
                  Labels.DETAIL,
                  Labels.joined(
                      group.stream()
                          .map(one -> one.occurrence().labels())
                          .distinct()
                          .map(Labels::text)));
              if (group.stream().allMatch(one -> one.occurrence().timeGuessed())) {
                details.put(ExtraSubjects.TIME_GUESSED, "true");
              }
              History history = build.apply(history(subject, signals, details, true), group);
              boolean current = group.stream().anyMatch(one -> one.occurrence().to() == null);
              histories.put(
                  subject,
                  history.windows().containsKey(Names.CAPTURE)
                      ? history
                      : withCapture(
                          history,
                          current ? Math.max(watchedUntil, hull(group).to()) : watchedUntil));
            });
  }

  private static History history(
      Subject subject,
      SortedMap<String, Signal> signals,
      Map<String, String> details,
      boolean seen) {
    return new History(
        subject,
        signals,
        Signal.UNKNOWN,
        Truth.constant(Truth.TRUE),
        Map.of(),
        details,
        List.of(),
        seen);
  }

  private History withCapture(History history, long knownUntil) {
    return history.withWindow(Names.CAPTURE, times.captureBefore(knownUntil));
  }

  private static long end(Collection<Signal> signals) {
    return signals.stream()
        .flatMap(signal -> signal.last().stream())
        .mapToLong(last -> last.span().to())
        .filter(to -> to < Ticks.FOREVER)
        .max()
        .orElse(Ticks.BEGINNING);
  }

  private static Span hull(List<Placed> group) {
    return group.stream().map(Placed::span).reduce(Span::hull).orElseThrow();
  }

  private static Subject subjectOf(Occurrence one) {
    Subject subject = one.subject();
    if (!subject.is(Kind.ALERT)) {
      return subject;
    }
    return ClusterKnowledge.builtIn().alerts().namingLabels().stream()
        .map(key -> one.labels().getOrDefault(key, ""))
        .filter(SubjectNames::isShortWord)
        .findFirst()
        .map(
            value -> new Subject(subject.kind(), subject.namespace(), subject.name() + ":" + value))
        .orElse(subject);
  }

  /**
   * An alert stays the same when its reason changes. An event with another message is another
   * event.
   */
  private static Map<String, String> identity(Occurrence one) {
    if (one.subject().is(Kind.REPEATED_EVENT)) {
      return Map.of("message", " " + one.state().messageOrEmpty().strip());
    }
    if (!one.labels().containsKey("reason")) {
      return one.labels();
    }
    Map<String, String> labels = new HashMap<>(one.labels());
    labels.remove("reason");
    return labels;
  }

  /** The occurrences as one signal. Where two overlap, the earlier counts. */
  private static Signal joined(Stream<Placed> sorted) {
    List<Segment> segments = new ArrayList<>();
    long free = Ticks.BEGINNING;
    for (Placed one : sorted.toList()) {
      if (one.span().to() > free) {
        segments.add(
            one.segment(Basis.OBSERVED)
                .over(new Span(Math.max(free, one.span().from()), one.span().to())));
        free = one.span().to();
      }
    }
    return new Signal(segments).merged();
  }

  private History alert(History quiet, List<Placed> all) {
    List<Placed> group = all.stream().filter(one -> !one.signal().equals(Names.MAY_FIRE)).toList();
    List<Span> unsampled =
        all.stream().filter(one -> one.signal().equals(Names.MAY_FIRE)).map(Placed::span).toList();
    Signal firing = joined(group.stream().filter(one -> one.signal().equals(Names.FIRING)));
    Signal active = joined(group.stream());
    // Prometheus says since when an alert that fires now has been active, but not since when it
    // fires.
    boolean firesNow =
        group.stream()
            .anyMatch(one -> one.signal().equals(Names.FIRING) && one.occurrence().from() == null);
    Signal pending =
        joined(
            group.stream()
                .filter(
                    one ->
                        !one.signal().equals(Names.FIRING)
                            && !(firesNow && one.occurrence().to() == null)));
    Signal notFiring =
        new Signal(
            pending.segments().stream()
                .map(
                    one ->
                        new Segment(
                            one.span(), new State(Names.FALSE, "", ""), one.basis(), one.source()))
                .toList());
    Occurrence first = all.get(0).occurrence();
    State severity = State.of(first.labels().getOrDefault(Names.SEVERITY, Names.ABSENT));
    return quiet
        .withSignal(
            Names.FIRING,
            firing.orElse(notFiring.orElse(quiet.signal(Names.FIRING)).without(unsampled)))
        .withSignal(Names.ALERT_ACTIVE, active.orElse(quiet.signal(Names.ALERT_ACTIVE)))
        .withSignal(
            Names.SEVERITY,
            new Signal(
                List.of(new Segment(Span.ALWAYS, severity, Basis.OBSERVED, first.source()))));
  }

  private History backend(History quiet, List<Placed> group) {
    Signal outages =
        joined(group.stream().filter(one -> one.occurrence().state().value().equals(Names.FALSE)));
    return quiet.withSignal(Names.AVAILABLE, outages.orElse(quiet.signal(Names.AVAILABLE)));
  }

  /**
   * A monitor records an event again as its count grows. A count that falls begins a new series.
   */
  private History event(History quiet, List<Placed> group) {
    List<Segment> series = new ArrayList<>();
    for (Placed one :
        group.stream()
            .sorted(
                Comparator.comparingLong((Placed placed) -> placed.span().to())
                    .thenComparingLong(placed -> number(placed.occurrence().state())))
            .toList()) {
      Segment next = one.segment(Basis.OBSERVED);
      Segment last = series.isEmpty() ? null : series.get(series.size() - 1);
      if (last != null
          && number(last.state()) <= number(next.state())
          && (last.span().overlaps(next.span()) || next.span().length().isZero())) {
        series.set(series.size() - 1, next.over(last.span().hull(next.span())));
      } else {
        series.add(next);
      }
    }
    Signal repeats =
        series.stream()
            .sorted(Comparator.comparingLong(one -> -number(one.state())))
            .map(one -> new Signal(List.of(one)))
            .reduce(Signal.UNKNOWN, Signal::orElse);
    // An event that began in the install is not judged. If it went on, its repeats since are
    // unknown.
    Span install = derived.upgrades().install();
    List<Span> outlasting =
        series.stream()
            .map(Segment::span)
            .filter(
                span ->
                    install.contains(span.from())
                        && new Span(install.to(), span.to()).longerThan(SETTLING)
                        && span.to() < times.end())
            .map(span -> new Span(install.to(), span.to()))
            .toList();
    return quiet.withSignal(
        Names.REPEATS, repeats.orElse(otherwise("0", group)).without(outlasting));
  }

  private History container(History quiet, List<Placed> group) {
    Signal exits = otherwise("0", group);
    Signal possible = exits;
    List<Segment> counted = new ArrayList<>();
    long end = end(List.of(exits));
    for (Placed one : group.stream().filter(placed -> placed.occurrence().to() != null).toList()) {
      Segment last = counted.isEmpty() ? null : counted.get(counted.size() - 1);
      // Two files may record one exit, one of them in whole seconds.
      if (last == null
          || new Span(last.span().from(), one.span().from()).length().toSeconds() > 0) {
        if (last != null) {
          counted.set(
              counted.size() - 1, last.over(new Span(last.span().from(), one.span().from())));
        }
        State state =
            State.of(String.valueOf(counted.size() + 1)).filledFrom(one.occurrence().state());
        counted.add(
            new Segment(
                new Span(one.span().from(), end),
                state,
                Basis.OBSERVED,
                one.occurrence().source()));
      }
    }
    for (Placed one : group.stream().filter(placed -> placed.occurrence().to() == null).toList()) {
      // The restarts of the install are no fault of the cluster as it is now.
      if (one.signal().equals(Names.EXITS)
          || !derived.upgrades().install().contains(one.span().from())) {
        Segment restarts = one.segment(Basis.INFERRED);
        possible = possible.overlaid(List.of(restarts));
        exits =
            one.signal().equals(Names.EXITS)
                ? exits.overlaid(List.of(restarts))
                : exits.without(List.of(one.span()));
      }
    }
    boolean crashing =
        group.stream()
            .anyMatch(one -> one.occurrence().to() == null && one.signal().equals(Names.EXITS));
    Truth earlier =
        Truth.during(
            Span.before(
                crashing
                    ? group.stream()
                        .filter(one -> one.occurrence().to() == null)
                        .mapToLong(one -> one.span().from())
                        .min()
                        .orElseThrow()
                    : Ticks.FOREVER));
    Signal watched = new Signal(counted).during(earlier);
    return quiet
        .withSignal(Names.EXITS, watched.orElse(exits))
        .withSignal(Names.TERMINATIONS, watched.orElse(possible));
  }

  private History staticPod(History quiet, List<Placed> group) {
    Signal missing = otherwise(Names.FALSE, group);
    long end = end(List.of(missing));
    Signal revision = Signal.UNKNOWN;
    for (Placed one : group) {
      Segment rest = one.segment(Basis.OBSERVED).over(new Span(one.span().from(), end));
      if (one.signal().equals(Names.REVISION)) {
        revision = revision.overlaid(List.of(rest));
      }
    }
    boolean failedInOrigin = false;
    for (Placed one :
        group.stream().filter(placed -> placed.signal().equals(Names.MISSING)).toList()) {
      long wanted = number(one.occurrence().state());
      long ready =
          Stream.concat(
                  revision.segments().stream().filter(reached -> number(reached.state()) >= wanted),
                  operatorShows(quiet.subject(), wanted))
              .mapToLong(reached -> reached.span().from())
              .min()
              .orElse(end);
      State state = State.of(Names.TRUE).filledFrom(one.occurrence().state());
      missing =
          missing.overlaid(
              List.of(
                  new Segment(
                      new Span(one.span().from(), ready),
                      state,
                      Basis.OBSERVED,
                      one.occurrence().source())));
      failedInOrigin |= one.occurrence().timeGuessed();
    }
    History history = quiet.withSignal(Names.MISSING, missing).withSignal(Names.REVISION, revision);
    // origin quotes only a pod that was still missing when its run ended.
    return failedInOrigin
        ? history.withWindow(Names.CAPTURE, Truth.during(Span.tick(end - 1)))
        : history;
  }

  /**
   * The events of a recovery may be lost, but the operator's last message has every node's
   * revision.
   */
  private Stream<Segment> operatorShows(Subject pod, long revision) {
    History operator = derived.histories().get(Subject.operator(ExtraSubjects.baseName(pod)));
    return Stream.ofNullable(operator)
        .flatMap(known -> known.signal(Names.AVAILABLE).last().stream())
        .filter(
            last ->
                AT_REVISION
                        .matcher(last.state().messageOrEmpty())
                        .results()
                        .mapToLong(found -> Long.parseLong(found.group(1)))
                        .min()
                        .orElse(-1)
                    >= revision)
        .map(last -> last.over(Span.tick(Math.max(last.span().from(), last.span().to() - 2))));
  }

  /**
   * The value of a counter outside its occurrences. What the inputs may have missed is unknown time
   * of {@link ExtraSubjects#OTHERS} alone, so that a check reports it once.
   */
  private Signal otherwise(String value, List<Placed> group) {
    Stream<Span> windows =
        Stream.of(Names.UPGRADE, Names.MONITORED)
            .map(name -> derived.windows().get(name))
            .filter(Objects::nonNull)
            .flatMap(window -> window.parts().stream())
            .map(Window.Part::span);
    Span span =
        Stream.concat(
                windows,
                Stream.of(Span.tick(times.end() - 1))
                    .filter(last -> last.from() > hull(group).from()))
            .reduce(hull(group), Span::hull);
    return new Signal(
        List.of(
            new Segment(
                span,
                new State(value, "", ""),
                Basis.INFERRED,
                FileLocation.of(group.get(0).occurrence().source().path()))));
  }

  private static long number(State state) {
    return NumberUtils.toLong(state.value());
  }
}
