package io.holdfast.report.prose;

import io.holdfast.judge.OriginComparison;
import io.holdfast.judge.Result;
import io.holdfast.judge.Verdict;
import io.holdfast.judge.Violation;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.prose.Outline.Section;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The last sections of a check's report: possible violations, unknown results, the comparison with
 * origin's JUnit, and warnings.
 */
public final class CheckNotes {
  public static final String CANNOT_TELL = "Cannot tell";

  private static final int POSSIBLE_LISTED = 12;

  private CheckNotes() {}

  public static List<Section> of(CheckReport report, boolean verbose) {
    List<Section> notes = new ArrayList<>();
    if (!report.recording().subjects().isEmpty()) {
      notes.addAll(
          Section.nonEmpty(
              possibleViolations(report), new UnknownSection(report, verbose).section()));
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
