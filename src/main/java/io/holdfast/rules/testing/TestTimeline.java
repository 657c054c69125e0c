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
import io.holdfast.rules.testing.TestTimelineParser.When;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.SignalDefinition;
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

/** Turns a test's timeline into the evidence that a monitor, or a final snapshot, would record. */
final class TestTimeline {
  /** The cluster was installed, and every object was healthy, this long before the timeline. */
  private static final Duration INSTALLED_BEFORE = Duration.ofDays(1);

  private final Instant start;
  private final OpenShiftKnowledge knowledge;
  private final Map<Subject, Map<String, List<Step>>> steps = new TreeMap<>();
  private final Map<Subject, Map<String, String>> details = new TreeMap<>();
  private final TestLabels labels = new TestLabels();
  private final Map<Subject, Instant> createdAt = new TreeMap<>();

  private final List<UpdateEntry> history = new ArrayList<>();
  private final List<Observation> recorded = new ArrayList<>();
  private final List<Observation> all = new ArrayList<>();
  private final FileLocation source;
  private final boolean snapshotOnly;
  private Instant end;

  /** {@code state} is null where a line's span ends and the signal reverts. */
  private record Step(@Nullable State state, Instant at, FileLocation source) {}

  private record Value(State state, String previous, Instant at, FileLocation source) {
    boolean isChange() {
      return !previous.equals(state.value());
    }
  }

  TestTimeline(
      Instant start, boolean snapshotOnly, FileLocation source, OpenShiftKnowledge knowledge) {
    this.snapshotOnly = snapshotOnly;
    this.source = source;
    this.start = start;
    this.knowledge = knowledge;
    this.end = start;
  }

  Instant start() {
    return start;
  }

  void extendTo(When when) {
    end = Collections.max(List.of(end, Objects.requireNonNullElse(when.to(), when.from())));
  }

  void add(Observation observation) {
    recorded.add(observation);
    if (observation instanceof Lifecycle event) {
      stepsOf(event.subject());
      if (event.created()) {
        createdAt.putIfAbsent(event.subject(), event.at());
      }
    }
  }

  void detail(Subject subject, String key, String value) {
    stepsOf(subject);
    details.computeIfAbsent(subject, s -> new TreeMap<>()).put(key, value);
  }

  /** Null makes them unknown. */
  void labels(Subject subject, @Nullable Map<String, String> given) {
    stepsOf(subject);
    labels.add(subject, given);
  }

  TestLabels labels() {
    return labels;
  }

  void state(Subject subject, String signal, State state, When when) {
    if (subject.is(Kind.NODE) && signal.equals(Names.UPDATE)) {
      recorded.add(
          new NodeStep(subject.name(), state.value(), when.from(), when.to(), when.source()));
      return;
    }
    List<Step> own = stepsOf(subject).computeIfAbsent(signal, s -> new ArrayList<>());
    own.add(new Step(state, when.from(), when.source()));
    if (when.to() != null) {
      own.add(new Step(null, when.to(), when.source()));
    }
  }

  void upgrade(When when, @Nullable String from, @Nullable String to, boolean failed) {
    FileLocation line = when.source();
    if (history.isEmpty()) {
      Instant began = start.minus(INSTALLED_BEFORE.multipliedBy(2));
      Instant done = start.minus(INSTALLED_BEFORE).plusSeconds(1);
      history.add(new UpdateEntry(Objects.toString(from, "4.20.1"), true, began, done, line));
    }
    Instant completed = failed ? null : when.to();
    String target = Objects.toString(to, "4.21.0");
    history.add(new UpdateEntry(target, completed != null, when.from(), completed, line));
    recorded.add(new Marker(MarkerType.STARTED, when.from(), "", line));
    if (when.to() != null) {
      recorded.add(
          new Marker(failed ? MarkerType.FAILED : MarkerType.COMPLETE, when.to(), "", line));
    }
  }

  void pod(When when, String namespace, String name, String what, String node) {
    PodTransition transition =
        switch (what) {
          case "Starting" -> PodTransition.CREATED;
          case "Leaving" -> PodTransition.LEAVING;
          case "Evicted" -> PodTransition.EVICTED;
          default -> PodTransition.FAULT;
        };
    List<PodStep> steps = new ArrayList<>();
    String cause = transition == PodTransition.FAULT ? what : "";
    Instant until = when.to() == null ? null : when.from();
    steps.add(new PodStep(transition, cause, node, when.from(), until, when.source()));
    if (when.to() != null) {
      boolean leaves = transition == PodTransition.LEAVING || transition == PodTransition.EVICTED;
      PodTransition back = leaves ? PodTransition.GONE : PodTransition.READY;
      steps.add(new PodStep(back, "", node, when.to(), when.to(), when.source()));
    }
    recorded.add(new PodHistory(namespace, name, steps, when.source()));
  }

  /** Call it once, after the last line. */
  ClusterEvidence build(Map<String, String> facts) {
    all.addAll(history);
    if (!snapshotOnly) {
      all.addAll(recorded);
      all.add(new Coverage(start, end, Extent.COMPLETE, true, true, source));
    }
    if (!history.isEmpty()) {
      stepsOf(Subject.CLUSTER_VERSION);
    }
    steps.forEach(this::addSubject);
    Input input = new Input(source.path(), InputFormat.TEST, Input.Status.OK);
    return new ClusterEvidence(
        new UserOverrides(facts, false, null, end),
        List.of(new FileEvidence(input, TimePrecision.DATED, all, List.of())));
  }

  private void addSubject(Subject subject, Map<String, List<Step>> signals) {
    Instant creation = createdAt.get(subject);
    Map<String, String> initialValues = new TreeMap<>();
    if (creation == null || !subject.isMonitored()) {
      initialValues.putAll(knowledge.normal().getOrDefault(subject.kind().apiName(), Map.of()));
    }
    if (subject.is(Kind.NODE)) {
      initialValues.put(Names.READY, Names.TRUE);
    }
    if (SignalDefinition.of(Names.LIFECYCLE).appliesTo(subject.kind())) {
      initialValues.put(Names.LIFECYCLE, Names.ACTIVE);
    }
    if (subject.isOperator() && !history.isEmpty() && signals.containsKey(Names.VERSION)) {
      initialValues.put(Names.VERSION, history.get(0).version());
    }
    signals.keySet().forEach(signal -> initialValues.putIfAbsent(signal, Names.ABSENT));
    List<SignalValue> last = new ArrayList<>();
    initialValues.forEach((signal, initial) -> last.add(addSignal(subject, signal, initial)));
    if (snapshotOnly || !subject.isMonitored()) {
      Instant created =
          creation == null && (subject.kind().info().olm() || subject.kind().info().isOther())
              ? start
              : creation;
      Map<String, String> own = details.getOrDefault(subject, Map.of());
      all.add(new Snapshot(subject, last, created, end, null, null, own, source));
    }
  }

  /** Adds a signal's history, and returns its last value. */
  private SignalValue addSignal(Subject subject, String signal, String initial) {
    List<Step> own = stepsOf(subject).getOrDefault(signal, List.of());
    List<Value> values = values(own, initial, knowledge.normal(subject, signal));
    boolean phase = signal.equals(Names.PHASE) && subject.kind().info().phaseOnly();
    Value last = new Value(new State(initial, "", ""), initial, start, source);
    Instant since = start.minus(INSTALLED_BEFORE);
    List<PhaseEntry> entries = new ArrayList<>();
    for (Value value : values) {
      last = value;
      since = phase || value.isChange() ? value.at() : since;
      entries.add(new PhaseEntry(value.state(), value.at(), value.source().line()));
    }
    if (phase && !values.isEmpty()) {
      boolean fromCreation = values.get(0).state().value().equals("Pending");
      all.add(new PhaseHistory(subject, entries, fromCreation, source));
    } else if (!snapshotOnly) {
      addChanges(subject, signal, new State(initial, "", ""), values);
    }
    boolean timed =
        (phase || subject.hasAsCondition(signal)) && !last.state().value().equals(Names.ABSENT);
    return new SignalValue(signal, last.state(), timed ? since : null, last.source().line());
  }

  private void addChanges(Subject subject, String signal, State initial, List<Value> values) {
    Via via = subject.isMonitored() ? Via.RESTATEMENT : Via.STREAM;
    Instant from = createdAt.getOrDefault(subject, start);
    Instant until = subject.isMonitored() ? null : end;
    if (values.isEmpty() || values.get(0).at().isAfter(from)) {
      all.add(new Change(subject, signal, initial, null, from, until, via, source));
    }
    for (Value one : values) {
      String previous = one.isChange() ? one.previous() : null;
      Via how = one.isChange() && subject.isMonitored() ? Via.MONITOR : via;
      all.add(
          new Change(subject, signal, one.state(), previous, one.at(), until, how, one.source()));
    }
  }

  /** Also makes the subject exist. */
  private Map<String, List<Step>> stepsOf(Subject subject) {
    return steps.computeIfAbsent(subject, key -> new TreeMap<>());
  }

  /**
   * When a span ends, the next value is that of a span that begins then; or else the normal value;
   * or else the opposite status.
   */
  private static List<Value> values(List<Step> steps, String initial, @Nullable String normal) {
    List<Step> sorted = steps.stream().sorted(Comparator.comparing(Step::at)).toList();
    List<Value> values = new ArrayList<>();
    String now = initial;
    for (int i = 0; i < sorted.size(); i++) {
      Step step = sorted.get(i);
      boolean replaced =
          step.state() == null && i + 1 < sorted.size() && sorted.get(i + 1).at().equals(step.at());
      if (!replaced) {
        String back =
            normal != null && !normal.equals(now)
                ? normal
                : Objects.toString(Names.opposite(now), initial);
        State state = step.state() != null ? step.state() : new State(back, "", "");
        values.add(new Value(state, now, step.at(), step.source()));
        now = state.value();
      }
    }
    return values;
  }
}
