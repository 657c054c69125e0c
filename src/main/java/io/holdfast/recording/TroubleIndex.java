package io.holdfast.recording;

import io.holdfast.knowledge.ClusterKnowledge;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.SpanIndex;
import io.holdfast.timeline.Ticks;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/** Finds the {@link Trouble} at any time, without a look at the subjects that had none then. */
public final class TroubleIndex {
  private static final long RECENT_EXIT = Ticks.of(Duration.ofMinutes(1));

  private final Recording recording;

  /** The most telling first. */
  private final List<Symptom> symptoms = new ArrayList<>();

  /** When each symptom may show, by its place in that list. */
  private final SpanIndex<Integer> times;

  /** A signal of one subject that shows trouble when it has this value. */
  private record Symptom(History history, String signal, String value, String what) {
    boolean isExits() {
      return history.subject().is(Kind.CONTAINER);
    }

    boolean showsIn(Segment segment) {
      return isExits()
          ? NumberUtils.toInt(segment.value()) >= Trouble.CRASHING_FROM
          : segment.is(value)
              && segment.basis() != Basis.HINTED
              && history.detail(ExtraSubjects.TIME_GUESSED).isEmpty();
    }
  }

  public TroubleIndex(Recording recording) {
    this.recording = recording;
    for (History history : recording.subjects().values()) {
      if (history.subject().is(Kind.NODE)) {
        addNode(history);
      }
    }
    if (!recording.extra().histories().isEmpty()) {
      addExtra(recording.extra());
    }
    List<SpanIndex.Entry<Integer>> entries = new ArrayList<>();
    for (int place = 0; place < symptoms.size(); place++) {
      Symptom symptom = symptoms.get(place);
      for (Segment segment : symptom.history().signal(symptom.signal()).segments()) {
        if (symptom.showsIn(segment)) {
          entries.add(new SpanIndex.Entry<>(segment.span(), place));
        }
      }
    }
    this.times = new SpanIndex<>(entries.stream());
  }

  private void addNode(History node) {
    symptoms.add(new Symptom(node, Names.READY, Names.UNKNOWN, "unreachable"));
    symptoms.add(new Symptom(node, Names.READY, Names.FALSE, "not ready"));
    for (String name : node.signals().keySet()) {
      if (name.endsWith(Names.PRESSURE)) {
        symptoms.add(new Symptom(node, name, Names.TRUE, "under " + name));
      }
    }
  }

  private void addExtra(ExtraSubjects extra) {
    for (String severity : ClusterKnowledge.builtIn().alerts().severities()) {
      add(
          extra
              .of(Kind.ALERT)
              .filter(
                  alert ->
                      alert.signal(Names.SEVERITY).is(severity).max() > 0
                          && Trouble.isSerious(alert)),
          Names.FIRING,
          Names.TRUE,
          "firing");
    }
    add(extra.of(Kind.BACKEND), Names.AVAILABLE, Names.FALSE, "not responding");
    add(extra.of(Kind.STATIC_POD), Names.MISSING, Names.TRUE, "missing");
    add(extra.of(Kind.CONTAINER), Names.EXITS, "", "crashing");
  }

  private void add(Stream<History> histories, String signal, String value, String what) {
    for (History history : histories.toList()) {
      symptoms.add(new Symptom(history, signal, value, what));
    }
  }

  /** See {@link Trouble#during}. */
  public List<Trouble> during(Span asked) {
    // A list of alerts may be a little newer than the objects beside it.
    Span span =
        asked.to() < recording.end()
            ? asked
            : new Span(asked.from(), Math.max(asked.to(), recording.extra().end()));
    Span near = new Span(span.from() - RECENT_EXIT, span.to());
    List<Trouble> found = new ArrayList<>();
    for (int place : new TreeSet<>(times.overlapping(near, Integer.MAX_VALUE))) {
      Symptom symptom = symptoms.get(place);
      boolean unreachable =
          symptom.signal().equals(Names.READY)
              && !found.isEmpty()
              && found.get(found.size() - 1).subject().equals(symptom.history().subject());
      if (!unreachable) {
        (symptom.isExits()
                ? crashing(symptom, near)
                : longest(symptom, fromCapture(symptom.history(), span)))
            .ifPresent(found::add);
      }
    }
    return found;
  }

  /**
   * An alert's last sample may come a few seconds before that of another metric, which ends the
   * evidence.
   */
  private Span fromCapture(History history, Span span) {
    Truth capture = history.windows().get(Names.CAPTURE);
    return capture == null || span.to() < recording.end() || !history.subject().is(Kind.ALERT)
        ? span
        : capture.spans(Truth.SURE).stream().reduce(span, Span::hull);
  }

  /** The longest. Of a node's outages, one outside its update comes first. */
  private static Optional<Trouble> longest(Symptom symptom, Span span) {
    History history = symptom.history();
    return history.signal(symptom.signal()).within(span).stream()
        .filter(symptom::showsIn)
        .min(
            Comparator.comparing((Segment one) -> isUpdating(history, one.span().from()))
                .thenComparing(one -> one.span().length().negated()))
        .map(one -> new Trouble(history.subject(), symptom.what(), one));
  }

  private static boolean isUpdating(History node, long tick) {
    Segment step = node.signal(Names.UPDATE).at(tick);
    return step != null && !step.is(Names.NONE);
  }

  /**
   * A monitor's record counts if it is recent. A Pod's own count shows a crash loop that still
   * lasts.
   */
  private static Optional<Trouble> crashing(Symptom symptom, Span near) {
    return symptom.history().signal(symptom.signal()).within(near).stream()
        .filter(
            one ->
                symptom.showsIn(one)
                    && (one.basis() == Basis.INFERRED || near.contains(one.span().from())))
        .reduce((earlier, later) -> later)
        .map(
            last ->
                new Trouble(
                    symptom.history().subject(),
                    symptom.what() + " (" + last.value() + " exits)",
                    last));
  }
}
