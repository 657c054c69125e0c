package io.holdfast.report.prose;

import io.holdfast.judge.OriginComparison;
import io.holdfast.judge.Result;
import io.holdfast.judge.Verdict;
import io.holdfast.judge.Violation;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.prose.Outline.Section;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The last sections of a check's report: possible violations, unknown results, the comparison with
 * origin's JUnit, and warnings.
 */
public final class CheckNotes {
  private static final int POSSIBLE_LISTED = 12;

  private CheckNotes() {}

  public static List<Section> of(CheckReport report) {
    List<Section> notes = new ArrayList<>();
    if (!report.recording().subjects().isEmpty()) {
      notes.addAll(Section.nonEmpty(possibleViolations(report), unknownResults(report)));
    }
    report.origin().forEach(comparison -> notes.add(origin(comparison)));
    notes.addAll(Section.nonEmpty(Section.warnings(report.warnings())));
    return notes;
  }

  /** The episodes that may break a rule, each listed once, for the subjects that did not fail. */
  private static Section possibleViolations(CheckReport report) {
    TimeFormatter times = new TimeFormatter(report.recording());
    Set<@Nullable Subject> failed = new HashSet<>();
    report.with(Verdict.FAIL).forEach(result -> failed.add(result.subject()));
    Map<String, String> lineByEpisode = new LinkedHashMap<>();
    for (Result result : report.results()) {
      if (!failed.contains(result.subject())) {
        for (Violation episode : result.uncertainty().episodes()) {
          String text = result.subject() + " " + episode.what() + " " + times.when(episode);
          lineByEpisode.putIfAbsent(text, text + " (" + result.rule().id() + ")");
        }
      }
    }
    Section section = new Section("On record, and may or may not break a rule");
    section.addAll("", lineByEpisode.values().stream().limit(POSSIBLE_LISTED));
    int more = lineByEpisode.size() - POSSIBLE_LISTED;
    section.add("", more > 0 ? "and " + more + " more, which the JSON lists" : "");
    return section;
  }

  /** Rules that lack the same evidence share a line, and so do the rules that have no subject. */
  private static Section unknownResults(CheckReport report) {
    List<Result> unknown = report.with(Verdict.UNKNOWN);
    List<Result> noSubject = unknown.stream().filter(result -> result.subject() == null).toList();
    Map<String, List<Result>> byRule = new LinkedHashMap<>();
    for (Result result : unknown) {
      byRule.computeIfAbsent(result.rule().id(), id -> new ArrayList<>()).add(result);
    }
    Map<String, List<String>> idsByReason = new LinkedHashMap<>();
    byRule.forEach(
        (id, results) -> {
          if (noSubject.size() == 1 || results.get(0).subject() != null) {
            idsByReason.computeIfAbsent(whyUnknown(results), key -> new ArrayList<>()).add(id);
          }
        });
    Section section = new Section("Cannot tell");
    idsByReason.forEach((reason, ids) -> section.add("", String.join(", ", ids) + reason));
    if (noSubject.size() > 1) {
      String kinds =
          noSubject.stream()
              .map(result -> result.rule().cases().get(0).selector().kinds().get(0).apiName())
              .distinct()
              .collect(Collectors.joining(", "));
      section.add("", noSubject.size() + " rules have no subject: no record of a " + kinds);
    }
    return section;
  }

  /** The subjects of one rule's unknown results, and their commonest detail. */
  private static String whyUnknown(List<Result> results) {
    Map<String, Long> details = new TreeMap<>();
    results.forEach(result -> details.merge(result.detail(), 1L, Long::sum));
    String subjects = Phrases.subjects(results);
    return (subjects.isEmpty() ? "" : ", for " + subjects)
        + (details.size() > 1 ? ": mostly " : ": ")
        + Collections.max(details.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  private static Section origin(OriginComparison comparison) {
    String outcome =
        comparison.differences().isEmpty()
            ? "all " + comparison.compared() + " verdicts agree"
            : comparison.differences().size()
                + " of "
                + comparison.compared()
                + " verdicts disagree";
    if (comparison.monitorRun() == null) {
      outcome = "not compared: the inputs lack its phase";
    }
    return Section.list(
        "origin's JUnit " + comparison.junit().path() + ": " + outcome,
        comparison.differences().stream()
            .map(d -> "origin " + d.origin() + ", holdfast " + d.holdfast() + ": " + d.test()));
  }
}
