package io.holdfast.judge;

import io.holdfast.evidence.Accounting;
import io.holdfast.evidence.Labels;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.ExtraSubjects;
import io.holdfast.recording.Facts;
import io.holdfast.recording.History;
import io.holdfast.recording.OriginReports;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Upgrade;
import io.holdfast.recording.WatchReport;
import io.holdfast.recording.Window;
import io.holdfast.rules.Comparison;
import io.holdfast.rules.Exemption;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Form;
import io.holdfast.rules.Glob;
import io.holdfast.rules.LabelSelector;
import io.holdfast.rules.Rule;
import io.holdfast.rules.RuleSet;
import io.holdfast.rules.Selector;
import io.holdfast.rules.Severity;
import io.holdfast.rules.ValueOrder;
import io.holdfast.rules.forms.Deadline;
import io.holdfast.rules.forms.Eventually;
import io.holdfast.rules.forms.Never;
import io.holdfast.rules.forms.NeverStarts;
import io.holdfast.rules.forms.Ordered;
import io.holdfast.rules.forms.Total;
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
import java.util.stream.Stream;

/**
 * A random recording of three operators, stored second by second, with a random rule. A null value
 * is unknown time.
 *
 * @param thirdsLabel the label by which the third operator is in the group or not; null if unknown
 */
record RandomCase(
    Map<String, List<State>> signals,
    List<Boolean> upgrade,
    String thirdsLabel,
    Rule.Case rule,
    List<Exemption> exceptions) {
  static final int SECONDS = 40;
  static final Subject OWN = Subject.operator("own");
  static final Subject OTHER = Subject.operator("other");

  static final Subject THIRD = Subject.operator("third");
  static final String MEMBER = "member=yes";
  static final List<String> VERSIONS = List.of("4.9", "4.10", "4.11");

  private static final Expr.Group GROUP =
      new Expr.Group(
          "members",
          new Selector(
              Selector.EVERY_OPERATOR.patterns(),
              List.of(),
              List.of(),
              List.of(),
              new LabelSelector(
                  List.of(new LabelSelector.Requirement("member", List.of("yes"), false))),
              false,
              false));
  private static final OpenShiftKnowledge KNOWLEDGE = OpenShiftKnowledge.builtIn();
  private static final FileLocation SOURCE = FileLocation.of("synthetic");
  private static final List<String> SIGNALS = List.of("Available", "Degraded", "other Progressing");
  private static final List<Comparison.Operator> ORDERS =
      Stream.of(Comparison.Operator.values()).filter(one -> !one.searches()).toList();
  private static final List<String> COUNTED = List.of("other Degraded", "third Degraded");
  private static final List<String> VALUES = List.of("True", "False", "False", "Unknown");

  static RandomCase random(Random random) {
    Map<String, List<State>> signals = new TreeMap<>();
    Stream.concat(SIGNALS.stream(), COUNTED.stream())
        .forEach(
            name ->
                signals.put(
                    name,
                    runs(
                        random,
                        () ->
                            new State(pick(random, VALUES), pick(random, List.of("A", "B")), ""))));
    for (String name : List.of("version", "other version")) {
      signals.put(
          name,
          runs(
              random,
              () -> State.of(random.nextInt(5) == 0 ? Names.ABSENT : pick(random, VERSIONS))));
    }
    Expr expr = expr(random, 2);
    Duration bound = random.nextBoolean() ? null : Duration.ofSeconds(random.nextInt(12));
    Form form =
        switch (random.nextInt(11)) {
          case 4, 5 -> new Total(expr, Duration.ofSeconds(random.nextInt(12)));
          case 6, 7 ->
              new Deadline(
                  expr,
                  random.nextInt(3) == 0 ? null : expr(random, 1),
                  Duration.ofSeconds(random.nextInt(12)),
                  random.nextBoolean() ? null : Duration.ofSeconds(random.nextInt(6)));
          case 8 -> new Ordered("version", random.nextBoolean(), ValueOrder.RELEASES);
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
    Selector own = Selector.of(Kind.CLUSTER_OPERATOR, List.of(Glob.of(OWN.name())), List.of());
    Rule.Case rule = new Rule.Case(own, Severity.ERROR, null, null, scope, form, null, "", false);
    if ((form instanceof Total || (form instanceof Never never && !never.sameReason()))
        && random.nextBoolean()) {
      Duration limit = Duration.ofSeconds(random.nextInt(20));
      exceptions.add(
          new Exemption(
              "e",
              List.of(Glob.of("r")),
              List.of(),
              null,
              null,
              random.nextBoolean() || rule.soleCount().isPresent() ? null : expr(random, 0),
              limit,
              null,
              null,
              null,
              "",
              SOURCE));
    }
    return new RandomCase(
        signals,
        runs(random, random::nextBoolean),
        random.nextBoolean() ? MEMBER : "",
        rule,
        exceptions);
  }

  /**
   * The same world, with a rule that only counts and an exception for one reason of one operator.
   */
  RandomCase withExceptedMember(Random random) {
    Rule.Case counting =
        new Rule.Case(
            rule.selector(),
            Severity.ERROR,
            null,
            null,
            new Expr.InWindow(Names.MONITORED),
            new Never(
                new Expr.Count(
                    Expr.Count.Function.COUNT,
                    GROUP,
                    test(random, "Degraded"),
                    pick(random, List.of(Comparison.Operator.AFTER, Comparison.Operator.BEFORE)),
                    1),
                null,
                false),
            null,
            "",
            false);
    Exemption exception =
        new Exemption(
            "e",
            List.of(Glob.of("r")),
            List.of(Glob.of(OTHER.name())),
            com.google.re2j.Pattern.compile("A"),
            null,
            null,
            null,
            null,
            null,
            null,
            "",
            SOURCE);
    return new RandomCase(signals, upgrade, thirdsLabel, counting, List.of(exception));
  }

  /** The same world, with some spans of its signals made unknown. */
  RandomCase withGaps(Random random) {
    Map<String, List<State>> masked = new TreeMap<>();
    signals.forEach((name, states) -> masked.put(name, new ArrayList<>(states)));
    for (int gaps = 1 + random.nextInt(5); gaps > 0; gaps--) {
      int from = random.nextInt(SECONDS);
      Collections.fill(
          masked
              .get(pick(random, random.nextBoolean() ? SIGNALS : List.copyOf(signals.keySet())))
              .subList(from, Math.min(SECONDS, from + 1 + random.nextInt(15))),
          null);
    }
    return new RandomCase(
        masked, upgrade, random.nextInt(4) == 0 ? null : thirdsLabel, rule, exceptions);
  }

  /** False if the rule compares two values, which is unknown while one of them is absent. */
  boolean isKnownThroughout() {
    return rule.expressions().flatMap(Expr::all).noneMatch(Expr.Compare.class::isInstance);
  }

  /** What the real judge says. */
  Result judged() {
    SortedMap<Subject, History> subjects = new TreeMap<>();
    for (Subject subject : List.of(OWN, OTHER, THIRD)) {
      SortedMap<String, Signal> own = new TreeMap<>();
      signals.forEach(
          (name, states) -> {
            String signal = name.substring(name.indexOf(' ') + 1);
            if (name.equals(key(subject, signal))) {
              own.put(signal, signal(states));
            }
          });
      String labels = subject.equals(THIRD) ? thirdsLabel : MEMBER;
      subjects.put(
          subject,
          new History(
              subject,
              own,
              Signal.UNKNOWN,
              Truth.constant(Truth.TRUE),
              Map.of(),
              labels == null ? Map.of() : Map.of(Labels.DETAIL, labels),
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
            upgrading.spans(Truth.SURE).stream()
                .map(span -> new Upgrade(span, false, null, null, null, "", Basis.OBSERVED, SOURCE))
                .toList(),
            List.of(),
            OriginReports.NONE,
            List.of(),
            WatchReport.NONE,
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
            ExtraSubjects.NONE,
            KNOWLEDGE);
    RuleSet rules =
        new RuleSet(
            List.of(new Rule("r", "", "", "", null, List.of(rule), true, SOURCE)), exceptions);
    return Judge.judge(recording, rules, Selection.NONE).get(0);
  }

  static String key(Subject subject, String signal) {
    return subject.equals(OWN) ? signal : subject.name() + " " + signal;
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
    return switch (depth == 0 ? 0 : random.nextInt(9)) {
      case 6, 7 -> count(random);
      case 8 ->
          new Expr.Compare(
              new Expr.OfSignal(null, "version", Expr.Field.VALUE, Comparison.ANY_VALUE),
              pick(random, ORDERS),
              new Expr.OfSignal(OTHER, "version", Expr.Field.VALUE, Comparison.ANY_VALUE),
              true);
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

  private static Expr count(Random random) {
    Expr inner = test(random, "Degraded");
    return switch (random.nextInt(4)) {
      case 0 -> Expr.Count.any(GROUP, inner);
      case 1 -> Expr.Count.all(GROUP, inner);
      default ->
          new Expr.Count(
              Expr.Count.Function.COUNT, GROUP, inner, pick(random, ORDERS), random.nextInt(4));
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
