package io.holdfast.report.prose;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.holdfast.diagnosis.Diagnosis;
import io.holdfast.evidence.TimePrecision;
import io.holdfast.explain.Explanation;
import io.holdfast.explain.Explanation.Cause;
import io.holdfast.explain.Explanation.Symptom;
import io.holdfast.report.prose.Outline.Section;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One cause in an explanation: each link of its chain, the root's message, and the next step. */
public record CauseSection(Explanation explanation, TimeFormatter times) {
  private static final int OBJECTS_LISTED = 6;
  private static final int MESSAGE_LINES = 4;
  private static final int MESSAGE_WIDTH = 420;

  /** Leaves out what the cause's summary already says. */
  Section of(Cause cause) {
    Section section = new Section(heading(cause) + cause.summary());
    Symptom root = cause.root();
    if (!cause.summary().endsWith(root.state()) || !root.subject().isOperator()) {
      section.addAll(
          root.subject().is(Kind.CLUSTER_VERSION) ? "version" : "operator",
          cause.operators().stream().map(this::symptom));
    }
    section.addAll("probably", cause.probable().stream().map(this::symptom));
    section.addAll("pool", cause.pools().stream().map(this::symptom));
    addNodes(cause, section);
    section.addAll(
        cause.objects().size() == 1 ? "object" : "objects",
        cause.objects().stream()
            .limit(OBJECTS_LISTED)
            .map(
                link ->
                    link.subject().qualifiedName() + ": " + link.state() + since(link.since())));
    section.add(
        "",
        cause.objects().size() > OBJECTS_LISTED
            ? "and " + (cause.objects().size() - OBJECTS_LISTED) + " more"
            : "");
    return withDetails(cause, section);
  }

  /** For a page, which draws the chain. */
  public Section withoutChain(Cause cause) {
    return withDetails(cause, new Section(heading(cause) + cause.summary()));
  }

  private static Section withDetails(Cause cause, Section section) {
    Symptom root = cause.root();
    section.add(
        "reason",
        cause.summary().endsWith(root.reason()) || root.message().equals(root.reason())
            ? ""
            : root.reason());
    section.addAll("message", message(root.message()));
    addNextStep(cause.diagnosis(), UnaryOperator.identity(), section);
    section.add("at", Objects.toString(root.source(), ""));
    return section;
  }

  private String heading(Cause cause) {
    if (cause.blocking()) {
      return explanation.isUnfinished() ? "Waiting because " : "Not upgrading because ";
    }
    return explanation.causes().get(0).blocking() ? "Also: " : "Broken: ";
  }

  private void addNodes(Cause cause, Section section) {
    if (cause.nodes().size() == 1
        && cause.nodes().get(0).subject().equals(cause.root().subject())) {
      section.add("node", since(cause.root().since()).strip());
    } else {
      cause.nodes().stream()
          .collect(groupingBy(Symptom::state, TreeMap::new, mapping(Symptom::subject, toList())))
          .forEach(
              (state, nodes) ->
                  section.add(
                      nodes.size() == 1 ? "node" : "nodes",
                      ExplainOutline.names(nodes) + ": " + state));
    }
  }

  /** {@code label} gives each label its letter case. */
  static void addNextStep(Diagnosis diagnosis, UnaryOperator<String> label, Section section) {
    section.add(label.apply("means"), diagnosis.means());
    section.addAll(label.apply("look"), diagnosis.look().stream());
    section.add(label.apply("fix"), diagnosis.fix());
    section.add(label.apply("runbook"), diagnosis.runbook());
  }

  private String symptom(Symptom symptom) {
    Subject subject = symptom.subject();
    boolean awaited =
        explanation.waits().stream().map(Explanation.Wait::operator).anyMatch(subject::equals);
    String state = symptom.state() + since(symptom.since());
    return subject.equals(Subject.CLUSTER_VERSION)
        ? state
        : subject.name() + (awaited ? " (named by the CVO): " : ": ") + state;
  }

  static Stream<String> message(String message) {
    return Messages.lines(message, MESSAGE_LINES, MESSAGE_WIDTH);
  }

  /** Such as " since 10:00:00 (5m)"; empty if the time is not known. */
  public String since(@Nullable Long tick) {
    if (tick == null || new Span(tick, explanation.at()).length().isZero()) {
      return "";
    }
    return " since "
        + times.time(tick)
        + (times.precision() == TimePrecision.RELATIVE
            ? ""
            : " (" + Durations.format(new Span(tick, explanation.at()).length()) + ")");
  }
}
