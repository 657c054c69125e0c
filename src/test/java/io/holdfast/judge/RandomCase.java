package io.holdfast.judge;

import io.holdfast.evidence.Accounting;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.Facts;
import io.holdfast.recording.History;
import io.holdfast.recording.OriginReports;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Window;
import io.holdfast.rules.Comparison;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Form;
import io.holdfast.rules.Glob;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.Selector;
import io.holdfast.rules.Severity;
import io.holdfast.rules.forms.Eventually;
import io.holdfast.rules.forms.Never;
import io.holdfast.rules.forms.NeverStarts;
import io.holdfast.rules.forms.Transitions;
import io.holdfast.testing.FakeMonitor;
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
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A random recording of one operator and one other, stored second by second, with a random rule. A
 * null value is unknown time.
 */
record RandomCase(
    Map<String, List<State>> signals,
    List<Boolean> upgrade,
    Rule.Case rule,
    List<Exemption> exceptions) {
  static final int SECONDS = 40;
  static final Subject OWN = Subject.operator("own");
  static final Subject OTHER = Subject.operator("other");

  private static final OpenShiftKnowledge KNOWLEDGE = OpenShiftKnowledge.builtIn();
  private static final FileLocation SOURCE = FileLocation.of("synthetic");
  private static final List<String> SIGNALS = List.of("Available", "Degraded", "other Progressing");
  private static final List<String> VALUES = List.of("True", "False", "False", "Unknown");

  static RandomCase random(Random random) {
    Map<String, List<State>> signals = new TreeMap<>();
    SIGNALS.forEach(
        name ->
            signals.put(
                name,
                runs(
                    random,
                    () -> new State(pick(random, VALUES), pick(random, List.of("A", "B")), ""))));
    Expr expr = expr(random, 2);
    Duration bound = random.nextBoolean() ? null : Duration.ofSeconds(random.nextInt(12));
    Form form =
        switch (random.nextInt(6)) {
          case 0 -> new NeverStarts(expr, 1 + random.nextInt(3), bound);
          case 1 -> new Eventually(expr);
          case 2 ->
              new Transitions(
                  "Available",
                  Map.of("True", List.of("False", "Unknown"), "False", List.of("True")));
          case 3 ->
              new Never(test(random, "Degraded"), Duration.ofSeconds(random.nextInt(12)), true);
          default -> new Never(expr, bound, false);
        };
    Expr scope =
        new Expr.And(
            List.of(
                new Expr.InWindow(random.nextBoolean() ? Names.UPGRADE : Names.MONITORED),
                random.nextBoolean() ? expr(random, 1) : new Expr.InWindow(Names.MONITORED)));
    List<Exemption> exceptions = new ArrayList<>();
    if (form instanceof Never never && !never.sameReason() && random.nextBoolean()) {
      Duration limit = Duration.ofSeconds(random.nextInt(20));
      exceptions.add(
          new Exemption(
              "e",
              List.of(Glob.of("r")),
              List.of(),
              null,
              null,
              random.nextBoolean() ? null : expr(random, 0),
              limit,
              null,
              null,
              null,
              "",
              SOURCE));
    }
    Selector own = Selector.of(Kind.CLUSTER_OPERATOR, List.of(Glob.of(OWN.name())), List.of());
    return new RandomCase(
        signals,
        runs(random, random::nextBoolean),
        new Rule.Case(own, Severity.ERROR, null, null, scope, form, null, "", false),
        exceptions);
  }

  /** The same world, with some spans of its signals made unknown. */
  RandomCase withGaps(Random random) {
    Map<String, List<State>> masked = new TreeMap<>();
    signals.forEach((name, states) -> masked.put(name, new ArrayList<>(states)));
    for (int gaps = 1 + random.nextInt(3); gaps > 0; gaps--) {
      int from = random.nextInt(SECONDS);
      Collections.fill(
          masked
              .get(pick(random, SIGNALS))
              .subList(from, Math.min(SECONDS, from + 1 + random.nextInt(15))),
          null);
    }
    return new RandomCase(masked, upgrade, rule, exceptions);
  }

  /** What the real judge says. */
  Result judged() {
    SortedMap<Subject, History> subjects = new TreeMap<>();
    for (Subject subject : List.of(OWN, OTHER)) {
      SortedMap<String, Signal> own = new TreeMap<>();
      SIGNALS.stream()
          .filter(name -> name.startsWith("other ") == subject.equals(OTHER))
          .forEach(name -> own.put(name.replace("other ", ""), signal(signals.get(name))));
      subjects.put(
          subject,
          new History(
              subject,
              own,
              Signal.UNKNOWN,
              Truth.constant(Truth.TRUE),
              Map.of(),
              Map.of(),
              List.of(),
              true));
    }
    Truth monitored = Truth.during(new Span(tick(0), tick(SECONDS)));
    Truth upgrading =
        Truth.during(
            IntStream.range(0, SECONDS).filter(upgrade::get).mapToObj(RandomCase::second).toList());
    SortedMap<String, Window> windows =
        new TreeMap<>(
            Map.of(
                Names.MONITORED,
                new Window(monitored, List.of()),
                Names.UPGRADE,
                new Window(upgrading, List.of())));
    Recording recording =
        new Recording(
            subjects,
            windows,
            monitored,
            monitored,
            List.of(),
            List.of(),
            OriginReports.NONE,
            new Facts(new TreeMap<>(), List.of()),
            new Span(0, 0),
            tick(SECONDS),
            null,
            true,
            true,
            TimePrecision.DATED,
            Accounting.NONE,
            List.of(),
            History.unknown(Subject.operator(""), false),
            KNOWLEDGE);
    RuleSet rules =
        new RuleSet(
            List.of(new Rule("r", "", "", "", null, List.of(rule), true, SOURCE)), exceptions);
    return Judge.judge(recording, rules, Selection.NONE).get(0);
  }

  static long tick(int second) {
    return Ticks.of(FakeMonitor.START.plusSeconds(second));
  }

  private static Span second(int second) {
    return new Span(tick(second), tick(second + 1));
  }

  private static Signal signal(List<State> states) {
    return new Signal(
            IntStream.range(0, SECONDS)
                .filter(t -> states.get(t) != null)
                .mapToObj(t -> new Segment(second(t), states.get(t), Basis.OBSERVED, SOURCE))
                .toList())
        .merged();
  }

  private static Expr expr(Random random, int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(6)) {
      case 1 -> new Expr.Not(expr(random, depth - 1));
      case 2 -> new Expr.And(List.of(expr(random, depth - 1), expr(random, depth - 1)));
      case 3 -> new Expr.Or(List.of(expr(random, depth - 1), expr(random, depth - 1)));
      case 4 ->
          new Expr.Latch(
              "latch",
              new Expr.And(List.of(new Expr.InWindow(Names.MONITORED), expr(random, 0))),
              expr(random, 0));
      default -> test(random, pick(random, SIGNALS));
    };
  }

  private static Expr test(Random random, String signal) {
    Comparison comparison =
        new Comparison(
            random.nextInt(3) == 0 ? Comparison.Operator.NOT_EQUAL : Comparison.Operator.EQUAL,
            pick(random, VALUES),
            null);
    return new Expr.OfSignal(
        signal.startsWith("other ") ? OTHER : null,
        signal.replace("other ", ""),
        Expr.Field.VALUE,
        comparison);
  }

  private static <T> List<T> runs(Random random, Supplier<T> next) {
    List<T> values = new ArrayList<>();
    while (values.size() < SECONDS) {
      values.addAll(Collections.nCopies(1 + random.nextInt(10), next.get()));
    }
    return values.subList(0, SECONDS);
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
