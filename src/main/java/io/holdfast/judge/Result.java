package io.holdfast.judge;

import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.knowledge.OpenShiftKnowledge.Operator;
import io.holdfast.rules.Rule;
import io.holdfast.rules.Severity;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Subject;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * One rule's verdict on one subject, or on none if the recording has no subject for it.
 *
 * @param decidingCase the case that gave the verdict
 * @param monitorRun the monitor run that it is for, from 1; null if it is for the whole recording
 * @param basis the weakest evidence that the verdict needs; null if it is unknown or skipped
 * @param violations all of them, those without an exception first
 */
public record Result(
    Rule rule,
    Rule.Case decidingCase,
    @Nullable Subject subject,
    @Nullable Integer monitorRun,
    Verdict verdict,
    @Nullable Basis basis,
    String detail,
    List<Violation> violations,
    Uncertainty uncertainty) {

  public Severity severity() {
    return decidingCase.severity();
  }

  /** Its name as a test. */
  public String name(OpenShiftKnowledge knowledge) {
    return Rule.PLACEHOLDER
        .matcher(decidingCase.testName())
        .replaceAll(found -> Matcher.quoteReplacement(placeholder(found, knowledge)))
        .strip();
  }

  private String placeholder(MatchResult found, OpenShiftKnowledge knowledge) {
    Optional<Subject> known = Optional.ofNullable(subject);
    return switch (found.group(1)) {
      case "rule" -> rule.id();
      case "title" -> rule.title();
      case "subject" -> known.map(Subject::id).orElse("");
      case "kind" -> known.map(s -> s.kind().apiName()).orElse("");
      case "namespace" -> known.map(Subject::namespace).orElse("");
      case "name" -> known.map(Subject::name).orElse("");
      case "component" ->
          known.flatMap(knowledge::operator).map(Operator::component).orElse("Unknown");
      default -> found.group();
    };
  }
}
