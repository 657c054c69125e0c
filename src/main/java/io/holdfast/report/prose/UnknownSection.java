package io.holdfast.report.prose;

import io.holdfast.judge.Outcome;
import io.holdfast.judge.Result;
import io.holdfast.judge.Verdict;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.prose.Outline.Section;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Glob;
import io.holdfast.rules.RuleText;
import io.holdfast.rules.Severity;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * The section "Cannot tell". Unless it is verbose, it only counts what the set {@code default}
 * could never decide from this kind of input, and leaves out that set's rules that have no subject.
 */
record UnknownSection(CheckReport report, boolean verbose) {
  Section section() {
    Section section = new Section(CheckNotes.CANNOT_TELL);
    List<Result> unknown = report.with(Verdict.UNKNOWN);
    boolean all = verbose || report.gate().fails(Verdict.UNKNOWN);
    List<Result> noSubject = unknown.stream().filter(result -> result.subject() == null).toList();
    Map<Boolean, List<Result>> byCounted =
        unknown.stream()
            .filter(result -> result.subject() != null)
            .collect(Collectors.partitioningBy(result -> !all && isExpected(result)));
    addListed(byCounted.getOrDefault(false, List.of()), section);
    addCounted(byCounted.getOrDefault(true, List.of()), section);
    addListed(
        noSubject.stream().filter(result -> !isOfDefault(result) || isRequired(result)).toList(),
        section);
    List<Result> idle =
        noSubject.stream().filter(result -> isOfDefault(result) && !isRequired(result)).toList();
    if (all || (report.outcome().answer() == Outcome.Answer.UNKNOWN && section.lines().isEmpty())) {
      addWithoutSubject(idle, section);
    }
    return section;
  }

  private static boolean isOfDefault(Result result) {
    return result.rule().source().path().matches("invariants/(default|kubernetes)\\.yaml");
  }

  private boolean isRequired(Result result) {
    return result.decidingCase().required()
        || Glob.anyMatches(report.gate().required(), result.rule().id());
  }

  /** Without a watch, rules on the history are undecided as a matter of course. */
  private boolean isExpected(Result result) {
    Expr scope = result.decidingCase().scope();
    boolean onLastState =
        scope != null
            && result.severity() == Severity.ERROR
            && RuleText.of(scope).equals(Names.CAPTURE);
    boolean explainsAnswer =
        report.outcome().answer() == Outcome.Answer.UNKNOWN
            && report.outcome().reason().contains("could be decided");
    return isOfDefault(result)
        && !isRequired(result)
        && !onLastState
        && !explainsAnswer
        && report.recording().watched().max() < Truth.SURE;
  }

  /** Rules that lack the same evidence share a line. */
  private static void addListed(List<Result> results, Section section) {
    Map<String, List<String>> idsByReason = new LinkedHashMap<>();
    // A fault that was seen, and that an exception may cover, must not hide among subjects that had
    // none.
    results.stream()
        .collect(
            Collectors.groupingBy(
                result -> List.of(result.rule().id(), result.uncertainty().exceptions().isEmpty()),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .forEach(
            ofRule ->
                idsByReason
                    .computeIfAbsent(whyUnknown(ofRule), key -> new ArrayList<>())
                    .add(ofRule.get(0).rule().id()));
    idsByReason.forEach((reason, ids) -> section.add("", String.join(", ", ids) + reason));
  }

  private static void addCounted(List<Result> results, Section section) {
    if (!results.isEmpty()) {
      long rules = results.stream().map(result -> result.rule().id()).distinct().count();
      String needs =
          Objects.toString(
              StringUtils.substringBetween(commonestDetail(results), "(needs ", ")"),
              "more evidence");
      section.add(
          "",
          Phrases.count(rules, "rule")
              + " on what happened before the capture, which these inputs show only in part (needs "
              + needs
              + "). --verbose has each");
    }
  }

  private static void addWithoutSubject(List<Result> results, Section section) {
    if (results.size() == 1) {
      addListed(results, section);
    } else if (!results.isEmpty()) {
      String kinds =
          results.stream()
              .flatMap(
                  result -> result.rule().cases().get(0).selector().patterns().stream().limit(1))
              .map(KindPattern::toString)
              .distinct()
              .collect(Collectors.joining(", "));
      section.add("", results.size() + " rules have no subject: no record of a " + kinds);
    }
  }

  private static String whyUnknown(List<Result> results) {
    String subjects = Phrases.subjects(results);
    boolean alike = results.stream().map(Result::detail).distinct().count() == 1;
    return (subjects.isEmpty() ? "" : ", for " + subjects)
        + (alike ? ": " : ": mostly ")
        + commonestDetail(results);
  }

  private static String commonestDetail(List<Result> results) {
    Map<String, Long> details =
        results.stream()
            .collect(Collectors.groupingBy(Result::detail, TreeMap::new, Collectors.counting()));
    return Collections.max(details.entrySet(), Map.Entry.comparingByValue()).getKey();
  }
}
