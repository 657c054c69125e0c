package io.holdfast.derive.signals;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.derive.coverage.OccurrenceTimes;
import io.holdfast.derive.merge.HistoryBuilder;
import io.holdfast.derive.upgrade.Upgrades;
import io.holdfast.evidence.Unused;
import io.holdfast.recording.Facts;
import io.holdfast.recording.History;
import io.holdfast.recording.PodInterval;
import io.holdfast.recording.Window;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The results of the derivation so far. Each step reads them and returns its additions. */
public final class Derivation {
  /** What is there before any step runs, besides the conditions. */
  private static final Set<String> RECORDED =
      Set.of(
          Names.VERSION,
          Names.PHASE,
          Names.LIFECYCLE,
          Names.UPDATE,
          Names.MONITORED,
          Names.CAPTURE,
          Names.NEW,
          Names.STREAMED);

  private final DerivationContext context;
  private final HistoryBuilder builder;
  private final SortedMap<Subject, History> histories;
  private final SortedMap<String, Window> windows = new TreeMap<>();
  private final List<Unused> contradictions = new ArrayList<>();
  private History unseenOperator = History.unknown(Subject.operator(""), false);
  private @Nullable Upgrades upgrades;
  private @Nullable Facts facts;
  private @Nullable OccurrenceTimes occurrenceTimes;

  /** One result of a step, under a name that the step must have declared. */
  record Addition(String name, Consumer<Derivation> apply) {

    static Addition signal(Subject subject, String name, Signal signal) {
      return new Addition(name, to -> to.update(subject, old -> old.withSignal(name, signal)));
    }

    /** A signal of every operator that has no history. */
    static Addition unseenOperatorSignal(String name, Signal signal) {
      return new Addition(
          name, to -> to.unseenOperator = to.unseenOperator.withSignal(name, signal));
    }

    /** A subject's whole history, in place of the one so far. */
    static Addition history(String name, History history) {
      return new Addition(name, to -> to.histories.put(history.subject(), history));
    }

    static Addition window(String name, Window window) {
      return new Addition(name, to -> to.windows.put(name, window));
    }

    /** A window of one subject, with the intervals of its pods that explain it. */
    static Addition podWindow(Subject subject, String name, Truth window, List<PodInterval> pods) {
      UnaryOperator<History> add = old -> old.withPods(List.copyOf(pods)).withWindow(name, window);
      return new Addition(name, to -> to.update(subject, add));
    }

    static Addition contradiction(String signal, Unused contradiction) {
      return new Addition(signal, to -> to.contradictions.add(contradiction));
    }

    static Addition upgrades(Upgrades upgrades) {
      return new Addition(Names.UPGRADE, to -> to.upgrades = upgrades);
    }

    static Addition facts(Facts facts) {
      return new Addition(DerivationStep.FACTS, to -> to.facts = facts);
    }

    static Addition expectedOperator(Subject operator) {
      return new Addition(
          DerivationStep.EXPECTED_OPERATORS,
          to -> to.histories.computeIfAbsent(operator, s -> to.builder.history(s, false)));
    }
  }

  private Derivation(DerivationContext context) {
    this.context = context;
    this.builder = new HistoryBuilder(context);
    this.histories = builder.recorded();
    windows.put(Names.MONITORED, context.runs().window(context.end()));
  }

  /** Builds the recorded histories and runs every step on them. */
  public static Derivation run(DerivationContext context) {
    return run(
        context,
        List.of(
            new SampledStep(),
            new FailsEverySignal(),
            new OverdueSignal(),
            new SupersededSignal(),
            new UpgradeStep(),
            new AlertStates(context.knowledge().evidence()),
            new CvoWaitSignal(),
            new IdleSignal(),
            new FinishesSignal(),
            new UpdatedSignal(),
            new OutOfOrderSignal(),
            new NodeUpdates(),
            new NodeConditions(),
            new PodDisruptionWindow(),
            new MonitorSignals()));
  }

  static Derivation run(DerivationContext context, List<DerivationStep> steps) {
    checkOrder(steps);
    Derivation derivation = new Derivation(context);
    for (DerivationStep step : steps) {
      for (Addition addition : step.derive(derivation).toList()) {
        if (!step.gives.contains(addition.name())) {
          throw refusal(step, "gives " + addition.name() + ", which it does not declare");
        }
        addition.apply().accept(derivation);
      }
    }
    return derivation;
  }

  /** Each need must be recorded or given by an earlier step, and no later step may change it. */
  private static void checkOrder(List<DerivationStep> steps) {
    Set<String> available = new HashSet<>(RECORDED);
    for (int i = 0; i < steps.size(); i++) {
      DerivationStep step = steps.get(i);
      for (String need : step.needs) {
        if (steps.subList(i + 1, steps.size()).stream().anyMatch(s -> s.gives.contains(need))) {
          throw refusal(step, "needs " + need + ", which a later step gives");
        }
        boolean isCondition = Character.isUpperCase(need.charAt(0));
        if (!isCondition && !available.contains(need)) {
          throw refusal(step, "needs " + need + ", which no step gives");
        }
      }
      available.addAll(step.gives);
    }
  }

  private static IllegalStateException refusal(DerivationStep step, String problem) {
    return new IllegalStateException(step.getClass().getSimpleName() + " " + problem);
  }

  private void update(Subject subject, UnaryOperator<History> change) {
    histories.put(subject, change.apply(history(subject)));
  }

  DerivationContext context() {
    return context;
  }

  /** Returns a blank history for a subject that has none. */
  History history(Subject subject) {
    History history = histories.get(subject);
    return history != null ? history : History.unknown(subject, true);
  }

  /**
   * Returns the history so far, or else the one that the records give a subject that they do not
   * name.
   */
  History historyOrRecorded(Subject subject) {
    History history = histories.get(subject);
    return history != null ? history : builder.history(subject, true);
  }

  public OccurrenceTimes occurrenceTimes() {
    if (occurrenceTimes == null) {
      occurrenceTimes = new OccurrenceTimes(context);
    }
    return occurrenceTimes;
  }

  Stream<History> clusterVersion() {
    return Stream.ofNullable(histories.get(Subject.CLUSTER_VERSION));
  }

  Stream<History> histories(Kind kind) {
    return histories.values().stream().filter(history -> history.subject().is(kind));
  }

  public SortedMap<Subject, History> histories() {
    return Collections.unmodifiableSortedMap(histories);
  }

  public SortedMap<String, Window> windows() {
    return Collections.unmodifiableSortedMap(windows);
  }

  public List<Unused> contradictions() {
    return List.copyOf(contradictions);
  }

  public History unseenOperator() {
    return unseenOperator;
  }

  public Upgrades upgrades() {
    return Objects.requireNonNull(upgrades);
  }

  public Facts facts() {
    return Objects.requireNonNull(facts);
  }
}
