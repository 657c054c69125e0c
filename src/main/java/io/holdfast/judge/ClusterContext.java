package io.holdfast.judge;

import io.holdfast.recording.ContextIndex;
import io.holdfast.recording.ExtraSubjects;
import io.holdfast.recording.History;
import io.holdfast.recording.Trouble;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Adds to a violation's context what else was wrong in the cluster, and how far samples fix its
 * length.
 */
record ClusterContext(ContextIndex index, History history, Span span) {
  private static final int NAMED = 3;
  private static final Duration START = Duration.ofMinutes(5);

  Stream<Coincidence> find() {
    return Stream.concat(sampledLength().stream(), trouble().stream());
  }

  private Optional<Coincidence> trouble() {
    // Much happens during a long violation. What matters is how it began, and what is still wrong.
    Span start = span.intersect(new Span(span.from(), span.from() + Ticks.of(START)));
    Stream<Trouble> atEnd =
        span.to() < index.recording().end()
            ? Stream.empty()
            : index.trouble(Span.tick(span.to() - 1)).stream();
    Set<Subject> seen = new HashSet<>();
    List<Trouble> found =
        Stream.concat(index.trouble(start).stream(), atEnd)
            .filter(one -> seen.add(one.subject()))
            .filter(one -> !one.subject().equals(history.subject()) && !restates(one.subject()))
            .toList();
    if (found.isEmpty()) {
      return Optional.empty();
    }
    // The first of each kind come before the second of any.
    Map<Kind, Integer> counts = new HashMap<>();
    IdentityHashMap<Trouble, Integer> ranks = new IdentityHashMap<>();
    found.forEach(one -> ranks.put(one, counts.merge(one.subject().kind(), 1, Integer::sum)));
    String named =
        found.stream()
            .sorted(Comparator.comparing(one -> ranks.getOrDefault(one, 0)))
            .limit(NAMED)
            .map(one -> one.sentence("was"))
            .collect(Collectors.joining("; "));
    return Optional.of(
        new Coincidence(
            named + (found.size() > NAMED ? "; and " + (found.size() - NAMED) + " more" : ""),
            found.get(0).segment().source()));
  }

  /** The CVO's alerts on the subject itself, and on ClusterVersion, only repeat the violation. */
  private boolean restates(Subject alert) {
    return alert.is(Kind.ALERT)
        && index
            .recording()
            .knowledge()
            .evidence()
            .alerts()
            .containsKey(ExtraSubjects.baseName(alert))
        && Stream.of(history.subject(), Subject.CLUSTER_VERSION)
            .anyMatch(own -> alert.name().equals(ExtraSubjects.baseName(alert) + ":" + own.name()));
  }

  /** The state began after the sample before the episode, and ended before the one after it. */
  private Optional<Coincidence> sampledLength() {
    for (Map.Entry<String, Signal> entry : history.signals().entrySet()) {
      Signal signal = entry.getValue();
      Segment first = signal.at(span.from());
      Segment last = signal.at(span.to() - 1);
      if (first == null
          || last == null
          || first.span().from() != span.from()
          || last.span().to() != span.to()
          || Names.isDerived(entry.getKey())
          || !index.isSampled(first)
          || !first.is(last.value())) {
        continue;
      }
      List<Segment> earlier = signal.within(Span.before(span.from()));
      Optional<Segment> before =
          earlier.subList(Math.max(0, earlier.size() - 1), earlier.size()).stream()
              .findFirst()
              .filter(one -> !one.is(first.value()));
      Optional<Segment> after =
          signal.within(new Span(span.to(), Ticks.FOREVER)).stream()
              .findFirst()
              .filter(one -> !one.is(first.value()));
      if (before.isPresent() && after.isPresent()) {
        Span longest = new Span(before.get().span().to(), after.get().span().from());
        String most = Durations.format(longest.length());
        boolean hidden = first.basis() == Basis.INFERRED && span.length().isZero();
        String text =
            hidden
                ? "the count of transitions shows it between two samples, so it lasted less than "
                    + most
                : span.length().isZero()
                    ? "one sample shows it, so it lasted less than " + most
                    : "by the samples around it, it lasted between "
                        + Durations.format(span.length())
                        + " and "
                        + most;
        if (!longest.equals(span)) {
          return Optional.of(new Coincidence(text, first.source()));
        }
      }
    }
    return Optional.empty();
  }
}
