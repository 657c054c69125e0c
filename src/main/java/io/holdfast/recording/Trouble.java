package io.holdfast.recording;

import io.holdfast.knowledge.ClusterKnowledge;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Ticks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Something that was wrong in the cluster beside its operators: an alert that fired, a node that
 * was not ready, a backend that was down.
 *
 * @param what what the subject was, such as "firing"
 */
public record Trouble(Subject subject, String what, Segment segment) {
  /**
   * Many containers exit with an error when they are stopped, and again while their node starts.
   */
  public static final int CRASHING_FROM = 3;

  private static final Duration RECENT_EXIT = Duration.ofMinutes(1);

  /** Such as "etcdMembersDown was firing". {@code verb} is "was" or "is". */
  public String sentence(String verb) {
    return subject.displayName() + " " + verb + " " + what;
  }

  /**
   * All that overlaps a span, the most telling first: nodes, alerts by severity, backends, static
   * pods, containers.
   */
  public static List<Trouble> during(Recording recording, Span asked) {
    ExtraSubjects extra = recording.extra();
    // A list of alerts may be a little newer than the objects beside it.
    Span span =
        asked.to() < recording.end()
            ? asked
            : new Span(asked.from(), Math.max(asked.to(), extra.end()));
    List<Trouble> found = new ArrayList<>();
    recording.subjects().values().stream()
        .filter(history -> history.subject().is(Kind.NODE))
        .forEach(
            node -> {
              add(node, Names.READY, Names.UNKNOWN, "unreachable", span, found);
              if (found.stream().noneMatch(known -> known.subject().equals(node.subject()))) {
                add(node, Names.READY, Names.FALSE, "not ready", span, found);
              }
              node.signals().keySet().stream()
                  .filter(name -> name.endsWith(Names.PRESSURE))
                  .forEach(name -> add(node, name, Names.TRUE, "under " + name, span, found));
            });
    if (extra.histories().isEmpty()) {
      return found;
    }
    ClusterKnowledge.AlertLabels alerts = ClusterKnowledge.builtIn().alerts();
    for (String severity : alerts.severities()) {
      extra
          .of(Kind.ALERT)
          .filter(alert -> alert.signal(Names.SEVERITY).is(severity).max() > 0 && isSerious(alert))
          .forEach(alert -> add(alert, Names.FIRING, Names.TRUE, "firing", span, found));
    }
    extra
        .of(Kind.BACKEND)
        .forEach(
            backend -> add(backend, Names.AVAILABLE, Names.FALSE, "not responding", span, found));
    extra
        .of(Kind.STATIC_POD)
        .forEach(pod -> add(pod, Names.MISSING, Names.TRUE, "missing", span, found));
    extra.of(Kind.CONTAINER).forEach(container -> exit(container, span).ifPresent(found::add));
    return found;
  }

  /** Whether an alert is a sign of trouble when it fires. */
  public static boolean isSerious(History alert) {
    ClusterKnowledge.AlertLabels known = ClusterKnowledge.builtIn().alerts();
    return alert
            .signal(Names.SEVERITY)
            .last()
            .filter(severity -> known.severities().contains(severity.value()))
            .isPresent()
        && !known.routine().contains(ExtraSubjects.baseName(alert.subject()));
  }

  /** Of a node's outages, one outside its update comes first. */
  private static void add(
      History history, String signal, String value, String what, Span span, List<Trouble> found) {
    if (history.detail(ExtraSubjects.TIME_GUESSED).isEmpty()) {
      history.signal(signal).within(span).stream()
          .filter(one -> one.is(value) && one.basis() != Basis.HINTED)
          .min(
              Comparator.comparing(
                  one -> history.signal(Names.UPDATE).is(Names.NONE).at(one.span().from()) < 0))
          .ifPresent(one -> found.add(new Trouble(history.subject(), what, one)));
    }
  }

  /**
   * A monitor's record counts if it is recent. A Pod's own count shows a crash loop that still
   * lasts.
   */
  private static Optional<Trouble> exit(History container, Span span) {
    Span near = new Span(span.from() - Ticks.of(RECENT_EXIT), span.to());
    return container.signal(Names.EXITS).within(near).stream()
        .filter(
            one ->
                NumberUtils.toInt(one.value()) >= CRASHING_FROM
                    && (one.basis() == Basis.INFERRED || near.contains(one.span().from())))
        .reduce((earlier, later) -> later)
        .map(
            last ->
                new Trouble(container.subject(), "crashing (" + last.value() + " exits)", last));
  }
}
