package io.holdfast.report.prose;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.holdfast.explain.Explanation;
import io.holdfast.explain.Explanation.Cause;
import io.holdfast.explain.Explanation.Operators;
import io.holdfast.explain.Explanation.Pool;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.explain.Explanation.Wait;
import io.holdfast.recording.Upgrade;
import io.holdfast.report.prose.Outline.Section;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The outline of {@code explain}: where the upgrade stands, and a section for each root cause. */
public final class ExplainOutline {
  private static final int NAMES_LISTED = 8;
  private static final int MESSAGE_LINES = 4;
  private static final int MESSAGE_WIDTH = 420;

  private final Explanation explanation;
  private final TimeFormatter times;

  private ExplainOutline(Explanation explanation) {
    this.explanation = explanation;
    this.times = new TimeFormatter(explanation.recording());
  }

  public static Outline of(Explanation explanation) {
    ExplainOutline outline = new ExplainOutline(explanation);
    List<Section> sections = new ArrayList<>();
    if (!explanation.recording().subjects().isEmpty()) {
      sections.add(outline.header());
    }
    explanation.causes().forEach(cause -> sections.add(outline.cause(cause)));
    sections.addAll(JobSection.of(explanation.recording()));
    sections.addAll(StageSections.of(explanation));
    sections.addAll(Section.nonEmpty(Section.warnings(explanation.recording().warnings())));
    return new Outline(explanation.status().name().replace('_', ' '), outline.headline(), sections);
  }

  private String headline() {
    String elapsed = explanation.elapsed().map(Durations::format).orElse("");
    List<Subject> awaited = explanation.waits().stream().map(Wait::operator).toList();
    String waiting = awaited.isEmpty() ? "" : "; the CVO waits on " + names(awaited);
    String version = explanation.toVersion();
    return switch (explanation.status()) {
      case UPGRADING -> "for " + (isInferred() ? "at least " : "") + elapsed + waiting;
      case FAILED -> "not finished after " + elapsed + waiting;
      case NODES_PENDING ->
          "the control plane is done, after " + elapsed + "; not done: pool " + pendingPools();
      case FINISHED -> "in " + elapsed;
      case NO_UPGRADE ->
          "in this recording" + (version == null ? "" : "; the cluster is at " + version);
      case UNKNOWN -> "cannot tell" + whatIsUnknown();
    };
  }

  private String pendingPools() {
    return explanation.pools().stream()
        .filter(Pool::isPending)
        .map(Pool::name)
        .collect(joining(", "));
  }

  private String whatIsUnknown() {
    if (explanation.recording().subjects().isEmpty()) {
      return ": the inputs hold no evidence";
    }
    return (explanation.upgrade() == null
            ? " whether the cluster upgrades"
            : " how the upgrade ended")
        + " (needs oc get clusterversion -o yaml)";
  }

  private boolean isInferred() {
    return explanation.upgrade() != null && explanation.upgrade().basis() != Basis.OBSERVED;
  }

  private Section header() {
    Section header = new Section("");
    Upgrade upgrade = explanation.upgrade();
    if (upgrade != null) {
      String from = Objects.toString(explanation.fromVersion(), "an unknown version");
      String to = Objects.toString(explanation.toVersion(), "an unknown version");
      header.add("Upgrade", from + " to " + to);
      Span span = upgrade.span();
      boolean ended = !upgrade.open() && span.to() <= explanation.at() + 1;
      String when = ended ? times.span(span) : "since " + times.time(span.from());
      header.add("", (isInferred() ? upgrade.basis().label() + " " : "") + when);
    }
    header.add("As of", times.withZone(times.time(explanation.at())));
    Operators operators = explanation.operators();
    if (operators.unknown().size() < operators.total()) {
      header.add(
          "Operators",
          operators.done().size()
              + " of "
              + operators.total()
              + (upgrade == null ? " at this version" : " done")
              + (operators.behind().isEmpty() ? "" : "; behind: " + names(operators.behind()))
              + (operators.unknown().isEmpty()
                  ? ""
                  : "; not known: " + names(operators.unknown())));
    }
    header.addAll("Pools", explanation.pools().stream().map(ExplainOutline::pool));
    Symptom cvo = explanation.cvo();
    if (cvo != null) {
      header.add("CVO says", cvo.state() + since(cvo.since()));
      header.addAll("", message(cvo.message()));
    }
    return header;
  }

  private static String pool(Pool pool) {
    String state = pool.state() + (pool.paused() && pool.degraded() ? " and paused" : "");
    boolean counted = pool.total() != null && pool.updated() != null;
    String nodes = counted ? ", " + pool.updated() + " of " + pool.total() + " nodes updated" : "";
    return pool.name() + ": " + state + nodes;
  }

  /** Leaves out what the cause's summary already says. */
  private Section cause(Cause cause) {
    Section section =
        new Section((cause.blocking() ? "Waiting because " : "Also: ") + cause.summary());
    Symptom root = cause.root();
    if (!cause.summary().endsWith(root.state()) || !root.subject().isOperator()) {
      String label = root.subject().is(Kind.CLUSTER_VERSION) ? "version" : "operator";
      section.addAll(label, cause.operators().stream().map(this::symptom));
    }
    section.addAll("probably", cause.probable().stream().map(this::symptom));
    section.addAll("pool", cause.pools().stream().map(this::symptom));
    if (cause.nodes().size() == 1 && cause.summary().contains(root.subject().name())) {
      section.add("node", since(root.since()).strip());
    } else {
      Map<String, List<Subject>> byState =
          cause.nodes().stream()
              .collect(
                  groupingBy(Symptom::state, TreeMap::new, mapping(Symptom::subject, toList())));
      byState.forEach(
          (state, nodes) ->
              section.add(nodes.size() == 1 ? "node" : "nodes", names(nodes) + ": " + state));
    }
    section.add("reason", cause.summary().endsWith(root.reason()) ? "" : root.reason());
    section.addAll("message", message(root.message()));
    section.add("at", Objects.toString(root.source(), ""));
    return section;
  }

  private String symptom(Symptom symptom) {
    Subject subject = symptom.subject();
    boolean awaited = explanation.waits().stream().map(Wait::operator).anyMatch(subject::equals);
    String name = subject.name() + (awaited ? " (named by the CVO): " : ": ");
    String state = symptom.state() + since(symptom.since());
    return subject.equals(Subject.CLUSTER_VERSION) ? state : name + state;
  }

  private static Stream<String> message(String message) {
    List<String> lines = message.lines().filter(line -> !line.isBlank()).toList();
    int more = lines.size() - MESSAGE_LINES;
    return Stream.concat(
        lines.stream().limit(MESSAGE_LINES).map(ExplainOutline::abbreviateMiddle),
        more > 0 ? Stream.of("and " + Phrases.count(more, "more line")) : Stream.empty());
  }

  /** Keeps the end of a long line too, because a wrapped Go error ends with its cause. */
  private static String abbreviateMiddle(String line) {
    int[] points = line.codePoints().toArray();
    int half = MESSAGE_WIDTH / 2;
    return points.length <= MESSAGE_WIDTH
        ? line
        : new String(points, 0, half) + " ... " + new String(points, points.length - half, half);
  }

  private String since(@Nullable Long tick) {
    if (tick == null) {
      return "";
    }
    Duration length = new Span(tick, explanation.at()).length();
    return " since " + times.time(tick) + " (" + Durations.format(length) + ")";
  }

  static String names(List<Subject> subjects) {
    int more = subjects.size() - NAMES_LISTED;
    return subjects.stream().limit(NAMES_LISTED).map(ExplainOutline::name).collect(joining(", "))
        + (more > 0 ? " and " + more + " more" : "");
  }

  static String name(Subject subject) {
    if (subject.is(Kind.CLUSTER_VERSION)) {
      return "the CVO";
    }
    return subject.is(Kind.MACHINE_CONFIG_POOL) ? subject.displayName() : subject.name();
  }
}
