package io.holdfast.rules.testing;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.evidence.FileEvidence;
import io.holdfast.evidence.Input;
import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Observation;
import io.holdfast.evidence.Observation.Change;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.Lifecycle;
import io.holdfast.evidence.Observation.Marker;
import io.holdfast.evidence.Observation.MarkerType;
import io.holdfast.evidence.Observation.NodeStep;
import io.holdfast.evidence.Observation.PhaseEntry;
import io.holdfast.evidence.Observation.PhaseHistory;
import io.holdfast.evidence.Observation.PodHistory;
import io.holdfast.evidence.Observation.PodStep;
import io.holdfast.evidence.Observation.PodTransition;
import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.evidence.Observation.Snapshot;
import io.holdfast.evidence.Observation.UpdateEntry;
import io.holdfast.evidence.Observation.Via;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.evidence.UserOverrides;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.rules.Signals;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A test's timeline, turned into the evidence that a monitor or a last snapshot would give of it.
 */
final class TestTimeline {
  /** The cluster was installed, and all was at rest, this long before the timeline. */
  private static final Duration AT_REST = Duration.ofDays(1);

  private final Instant start;
  private final OpenShiftKnowledge knowledge;
  private final Map<Subject, Map<String, List<Step>>> steps = new TreeMap<>();
  private final Map<Subject, Map<String, String>> details = new TreeMap<>();
  private final List<Observation> recorded = new ArrayList<>();
  private final List<UpdateEntry> history = new ArrayList<>();
  private Instant end;

  /** {@code state} is null where a stretch ends, and the signal goes back to what it was. */
  private record Step(@Nullable State state, Instant at, FileLocation source) {}

  private record Value(State state, String previous, Instant at, FileLocation source) {}

  TestTimeline(Instant start, OpenShiftKnowledge knowledge) {
    this.start = start;
    this.knowledge = knowledge;
    this.end = start;
  }

  Instant start() {
    return start;
  }

  void reach(TestTimelineParser.When when) {
    end = Collections.max(List.of(end, Objects.requireNonNullElse(when.to(), when.from())));
  }

  void add(Observation observation) {
    recorded.add(observation);
    if (observation instanceof Lifecycle event) {
      steps.computeIfAbsent(event.subject(), s -> new TreeMap<>());
    }
  }

  void detail(Subject subject, String key, String value) {
    steps.computeIfAbsent(subject, s -> new TreeMap<>());
    details.computeIfAbsent(subject, s -> new TreeMap<>()).put(key, value);
  }

  void state(Subject subject, String signal, State state, TestTimelineParser.When when) {
    if (subject.is(Kind.NODE) && signal.equals(Names.UPDATE)) {
      recorded.add(
          new NodeStep(subject.name(), state.value(), when.from(), when.to(), when.source()));
      return;
    }
    List<Step> own =
        steps
            .computeIfAbsent(subject, s -> new TreeMap<>())
            .computeIfAbsent(signal, s -> new ArrayList<>());
    own.add(new Step(state, when.from(), when.source()));
    if (when.to() != null) {
      own.add(new Step(null, when.to(), when.source()));
    }
  }

  void upgrade(
      TestTimelineParser.When when, @Nullable String from, @Nullable String to, boolean failed) {
    if (history.isEmpty()) {
      history.add(
          new UpdateEntry(
              Objects.toString(from, "4.20.1"),
              true,
              start.minus(AT_REST.multipliedBy(2)),
              start.minus(AT_REST).plusSeconds(1),
              when.source()));
    }
    boolean completed = when.to() != null && !failed;
    history.add(
        new UpdateEntry(
            Objects.toString(to, "4.21.0"),
            completed,
            when.from(),
            completed ? when.to() : null,
            when.source()));
    recorded.add(new Marker(MarkerType.STARTED, when.from(), "", when.source()));
    if (when.to() != null) {
      recorded.add(
          new Marker(
              failed ? MarkerType.FAILED : MarkerType.COMPLETE, when.to(), "", when.source()));
    }
  }

  void pod(TestTimelineParser.When when, String namespace, String name, String what, String node) {
    PodTransition move =
        Map.of(
                "Starting",
                PodTransition.CREATED,
                "Leaving",
                PodTransition.LEAVING,
                "Evicted",
                PodTransition.EVICTED)
            .getOrDefault(what, PodTransition.FAULT);
    List<PodStep> steps = new ArrayList<>();
    steps.add(
        new PodStep(
            move,
            move == PodTransition.FAULT ? what : "",
            node,
            when.from(),
            when.to() == null ? null : when.from(),
            when.source()));
    if (when.to() != null) {
      PodTransition back =
          move == PodTransition.LEAVING || move == PodTransition.EVICTED
              ? PodTransition.GONE
              : PodTransition.READY;
      steps.add(new PodStep(back, "", node, when.to(), when.to(), when.source()));
    }
    recorded.add(new PodHistory(namespace, name, steps, when.source()));
  }

  ClusterEvidence dossier(UserOverrides given, boolean snapshotOnly, FileLocation source) {
    List<Observation> all = new ArrayList<>(history);
    if (!snapshotOnly) {
      all.addAll(recorded);
      all.add(new Coverage(start, end, Extent.COMPLETE, true, true, source));
    }
    if (!history.isEmpty()) {
      steps.computeIfAbsent(Subject.CLUSTER_VERSION, s -> new TreeMap<>());
    }
    steps.forEach((subject, signals) -> subject(subject, signals, snapshotOnly, source, all));
    return new ClusterEvidence(
        new UserOverrides(given.facts(), false, null, end),
        List.of(
            new FileEvidence(
                new Input(source.path(), InputFormat.TEST, Input.Status.OK),
                TimePrecision.DATED,
                all,
                List.of())));
  }

  private void subject(
      Subject subject,
      Map<String, List<Step>> signals,
      boolean snapshotOnly,
      FileLocation source,
      List<Observation> all) {
    Instant born =
        recorded.stream()
            .filter(
                o ->
                    o instanceof Lifecycle event
                        && event.created()
                        && event.subject().equals(subject))
            .map(o -> ((Lifecycle) o).at())
            .findFirst()
            .orElse(null);
    Map<String, String> rest =
        new TreeMap<>(
            born != null && subject.isMonitored()
                ? Map.of()
                : knowledge.normal().getOrDefault(subject.kind(), Map.of()));
    if (Signals.isOf(Names.LIFECYCLE, subject.kind())) {
      rest.put(Names.LIFECYCLE, Names.ACTIVE);
    }
    if (subject.isOperator() && !history.isEmpty() && signals.containsKey(Names.VERSION)) {
      rest.put(Names.VERSION, history.get(0).version());
    }
    signals.keySet().forEach(signal -> rest.putIfAbsent(signal, Names.ABSENT));
    List<SignalValue> last = new ArrayList<>();
    rest.forEach(
        (signal, resting) -> {
          List<Value> values =
              values(
                  signals.getOrDefault(signal, List.of()),
                  resting,
                  knowledge.normal(subject, signal));
          Value now =
              values.isEmpty()
                  ? new Value(new State(resting, "", ""), resting, start, source)
                  : values.get(values.size() - 1);
          Instant since =
              values.stream()
                  .filter(
                      value ->
                          signal.equals(Names.PHASE)
                              || !value.previous().equals(value.state().value()))
                  .map(Value::at)
                  .reduce((a, b) -> b)
                  .orElse(start.minus(AT_REST));
          boolean timed =
              (Names.isCondition(signal) || signal.equals(Names.PHASE))
                  && !now.state().value().equals(Names.ABSENT);
          last.add(new SignalValue(signal, now.state(), timed ? since : null, now.source().line()));
          if (signal.equals(Names.PHASE) && !values.isEmpty()) {
            all.add(
                new PhaseHistory(
                    subject,
                    values.stream()
                        .map(
                            value ->
                                new PhaseEntry(value.state(), value.at(), value.source().line()))
                        .toList(),
                    values.get(0).state().value().equals("Pending"),
                    source));
          } else if (!snapshotOnly) {
            changes(subject, signal, resting, values, born != null ? born : start, all, source);
          }
        });
    boolean ofOlm =
        !subject.isMonitored() && !subject.is(Kind.NODE) && !subject.is(Kind.MACHINE_CONFIG_POOL);
    if (snapshotOnly || !subject.isMonitored()) {
      all.add(
          new Snapshot(
              subject,
              last,
              born != null ? born : ofOlm ? start : null,
              end,
              null,
              null,
              details.getOrDefault(subject, Map.of()),
              source));
    }
  }

  private void changes(
      Subject subject,
      String signal,
      String resting,
      List<Value> values,
      Instant from,
      List<Observation> all,
      FileLocation source) {
    Via via = subject.isMonitored() ? Via.RESTATEMENT : Via.STREAM;
    Instant until = subject.isMonitored() ? null : end;
    if (values.isEmpty() || values.get(0).at().isAfter(from)) {
      all.add(
          new Change(subject, signal, new State(resting, "", ""), null, from, until, via, source));
    }
    for (Value value : values) {
      boolean edge = !value.previous().equals(value.state().value());
      all.add(
          new Change(
              subject,
              signal,
              value.state(),
              edge ? value.previous() : null,
              value.at(),
              until,
              edge && subject.isMonitored() ? Via.MONITOR : via,
              value.source()));
    }
  }

  /**
   * A stretch gives way to one that begins as it ends, and else to the normal or the other status.
   */
  private static List<Value> values(List<Step> steps, String resting, @Nullable String normal) {
    List<Step> sorted = steps.stream().sorted(Comparator.comparing(Step::at)).toList();
    List<Value> values = new ArrayList<>();
    String now = resting;
    for (int i = 0; i < sorted.size(); i++) {
      Step step = sorted.get(i);
      boolean handsOver =
          step.state() == null && i + 1 < sorted.size() && sorted.get(i + 1).at().equals(step.at());
      if (!handsOver) {
        String back =
            normal != null && !normal.equals(now)
                ? normal
                : Objects.toString(Names.opposite(now), resting);
        State state = step.state() != null ? step.state() : new State(back, "", "");
        values.add(new Value(state, now, step.at(), step.source()));
        now = state.value();
      }
    }
    return values;
  }
}
