package io.holdfast.report.prose;

import io.holdfast.judge.Loop;
import io.holdfast.judge.Verdict;
import io.holdfast.judge.Violation;
import io.holdfast.report.model.Incident;
import io.holdfast.report.model.Incident.RuleViolation;
import io.holdfast.report.prose.Outline.Section;
import io.holdfast.rules.Rule;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The wording of one incident: a summary line, and the labelled lines below it. */
public final class IncidentDetails {
  private IncidentDetails() {}

  public static String summary(Incident incident, TimeFormatter times) {
    Violation first = incident.first();
    return incident.what() + " " + times.when(first) + Phrases.basisSuffix(first.basis());
  }

  /** Shows at most {@code maxLines} of the message, and abbreviates long lines to {@code width}. */
  public static List<Map.Entry<String, String>> fields(Incident incident, int maxLines, int width) {
    Violation first = incident.first();
    List<Violation> violations = incident.rules().stream().map(RuleViolation::violation).toList();
    Section fields = new Section("");
    fields.add("reason", first.reason());
    fields.addAll("message", Messages.lines(first.message(), maxLines, width));
    Stream<Loop> loops = violations.stream().map(Violation::loop).filter(Objects::nonNull);
    fields.addAll("loop", loops.map(Phrases::loop).distinct());
    fields.addAll(
        "context", first.coincidences().stream().map(c -> Messages.shorten(c.text(), width)));
    fields.addAll(
        "breaks",
        incident.rules().stream()
            .sorted(Comparator.comparing(RuleViolation::verdict))
            .map(broken -> rule(broken, incident.verdict()))
            .distinct());
    fields.addAll("note", violations.stream().map(Violation::note).distinct());
    fields.add("at", Objects.toString(first.source(), ""));
    return fields.lines();
  }

  /** Names a broken rule, and marks it as a warning if it is milder than {@code worst}. */
  public static String rule(RuleViolation broken, Verdict worst) {
    Rule rule = broken.result().rule();
    if (broken.verdict() == Verdict.EXCEPTED) {
      return rule.id() + ", excepted by " + Phrases.exceptions(broken.violation().exceptions());
    }
    String id = rule.id() + (broken.verdict() == worst ? "" : " (warning)");
    return Phrases.join(": ", id, rule.title());
  }
}
