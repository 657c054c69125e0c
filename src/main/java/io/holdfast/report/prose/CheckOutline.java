package io.holdfast.report.prose;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.holdfast.explain.Explanation;
import io.holdfast.judge.Outcome;
import io.holdfast.judge.Result;
import io.holdfast.judge.Verdict;
import io.holdfast.recording.Upgrade;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.model.Finding;
import io.holdfast.report.model.Incident;
import io.holdfast.report.prose.Outline.Section;
import io.holdfast.rules.Exemption;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decides what a check's reports for people list, and in which order. */
public final class CheckOutline {
  private static final int MESSAGE_LINES = 3;
  private static final int MESSAGE_WIDTH = 300;
  private static final Map<Verdict, String> TITLES =
      Map.of(Verdict.FAIL, "Failures", Verdict.WARN, "Warnings", Verdict.EXCEPTED, "Excepted");

  private final CheckReport report;
  private final ReportOptions options;

  /**
   * Results that the same exceptions cover on many subjects. Each group is reported in one line.
   */
  private final Map<String, List<Result>> exceptedGroups;

  public CheckOutline(CheckReport report, ReportOptions options) {
    this.report = report;
    this.options = options;
    this.exceptedGroups =
        report.with(Verdict.EXCEPTED).stream()
            .collect(groupingBy(CheckOutline::groupName, TreeMap::new, toList()));
    exceptedGroups.values().removeIf(results -> results.size() <= Phrases.SUBJECTS_NAMED);
  }

  private static String groupName(Result result) {
    if (result.verdict() != Verdict.EXCEPTED) {
      return "";
    }
    List<Exemption> exceptions =
        result.violations().stream().flatMap(v -> v.exceptions().stream()).distinct().toList();
    return result.rule().id() + ", by " + Phrases.exceptions(exceptions);
  }

  /** The whole report. Only the section with the worst incidents starts open. */
  public Outline outline() {
    TimeFormatter times = new TimeFormatter(report.recording());
    Map<Verdict, List<Incident>> byVerdict =
        incidents().stream().collect(groupingBy(Incident::verdict, TreeMap::new, toList()));
    List<Section> sections = new ArrayList<>();
    byVerdict.forEach(
        (verdict, incidents) -> {
          Section section = new Section(TITLES.get(verdict) + " (" + incidents.size() + ")");
          int messageLines = verdict == Verdict.EXCEPTED ? 0 : MESSAGE_LINES;
          for (Incident incident : incidents) {
            section.add(incident.subject().id(), IncidentDetails.summary(incident, times));
            String label = "";
            for (var field : IncidentDetails.fields(incident, messageLines, MESSAGE_WIDTH)) {
              label = field.getKey().isEmpty() ? label : field.getKey();
              section.add("", label + ": " + field.getValue());
            }
          }
          sections.add(
              sections.isEmpty() && verdict != Verdict.EXCEPTED ? section : section.collapse());
        });
    return outlineWith(sections);
  }

  /** The report with the given sections in place of its incidents. */
  public Outline outlineWith(List<Section> incidents) {
    Section header = ReportHeader.of(report.recording(), report.unjudged());
    header.add("Results", counts());
    Section excepted = Section.list("Excepted for many subjects", exceptedGroups().stream());
    Section unlisted = new Section("Not listed");
    unlisted()
        .forEach((subject, lines) -> lines.forEach(l -> unlisted.add("", subject + ": " + l)));

    List<Section> sections = new ArrayList<>(List.of(header));
    sections.addAll(
        Section.nonEmpty(
            new Section("What broke, and what to do", LeadSection.of(report.blame()).lines())));
    sections.addAll(JobSection.of(report.recording()));
    sections.addAll(incidents);
    sections.addAll(Section.nonEmpty(excepted.collapse(), unlisted));
    sections.addAll(CheckNotes.of(report, options.verbose()));
    return new Outline(report.outcome().answer().name(), headline(), sections);
  }

  public String headline() {
    Outcome outcome = report.outcome();
    String headline =
        switch (outcome.answer()) {
          case FAIL -> Phrases.join("; ", outcome.reason(), failure());
          case WARN ->
              "no rule failed; " + Phrases.subjects(report.with(Verdict.WARN)) + " drew warnings";
          case PASS -> "no rule failed";
          case UNKNOWN -> "cannot tell: " + outcome.reason();
          case ERROR -> outcome.reason();
        };
    boolean running =
        report.recording().upgrades().stream()
            .anyMatch(upgrade -> upgrade.result() == Upgrade.Result.RUNNING);
    return headline
        + (running
            ? "; still upgrading"
            : report.explanation().status() == Explanation.Status.NODES_PENDING
                ? "; nodes are not yet updated"
                : "");
  }

  private String failure() {
    List<Result> failing =
        report.results().stream().filter(result -> report.gate().fails(result.verdict())).toList();
    if (failing.isEmpty()) {
      return "";
    }
    String rules =
        Phrases.count(
            failing.stream().map(result -> result.rule().id()).distinct().count(), "rule");
    if (report.with(Verdict.FAIL).size() < failing.size()) {
      String results = Phrases.count(failing.size(), "result");
      return "--fail-on " + report.gate().failOn().label() + " fails " + results + " of " + rules;
    }
    List<Subject> blamed =
        report.blame().causes().stream()
            .flatMap(cause -> report.blame().subjectsOf(cause).stream())
            .toList();
    Map<@Nullable Subject, Integer> ranks = new HashMap<>();
    blamed.forEach(subject -> ranks.putIfAbsent(subject, ranks.size()));
    return Phrases.subjects(
            failing.stream()
                .sorted(
                    Comparator.comparing(
                        result -> ranks.getOrDefault(result.subject(), ranks.size())))
                .toList())
        + " broke "
        + rules;
  }

  /** The incidents of each subject, except those that {@link #exceptedGroups()} reports. */
  public List<List<Incident>> bySubject() {
    return findings(false).stream().map(Finding::incidents).toList();
  }

  /** The same, in the order of blame. {@code fold} moves consequences under their cause. */
  public List<Finding> findings(boolean fold) {
    return Finding.byBlame(
        Incident.bySubject(
            report.results().stream()
                .filter(r -> !exceptedGroups.containsKey(groupName(r)))
                .toList(),
            options.maxViolations()),
        report.blame(),
        fold);
  }

  /** The incidents of {@link #bySubject} in one list, worst first. */
  public List<Incident> incidents() {
    return bySubject().stream()
        .flatMap(List::stream)
        .sorted(Comparator.comparing(Incident::verdict))
        .toList();
  }

  /** For each subject, lines that count the violations that {@code --max-violations} leaves out. */
  public Map<Subject, List<String>> unlisted() {
    Map<Subject, List<String>> lines = new TreeMap<>();
    for (Result result : report.results()) {
      int more = result.violations().size() - options.maxViolations();
      if (more > 0 && result.subject() != null) {
        String count = Phrases.count(more, "more violation") + " of " + result.rule().id();
        lines
            .computeIfAbsent(result.subject(), subject -> new ArrayList<>())
            .add(count + "; raise --max-violations to see them");
      }
    }
    return lines;
  }

  public List<String> exceptedGroups() {
    return exceptedGroups.entrySet().stream()
        .map(group -> "for " + Phrases.subjects(group.getValue()) + ": " + group.getKey())
        .toList();
  }

  private String note(Verdict verdict) {
    long assumed = verdict == Verdict.PASS ? report.assumedPasses() : 0;
    long idle =
        verdict == Verdict.UNKNOWN
            ? report.with(verdict).stream().filter(result -> result.subject() == null).count()
            : 0;
    return assumed > 0
        ? " (" + assumed + " assumed from no recorded change)"
        : idle > 0 ? " (" + idle + " for lack of a subject)" : "";
  }

  /** How many results have each verdict; empty if nothing was judged. */
  public String counts() {
    StringJoiner counts = new StringJoiner(", ");
    for (Verdict verdict : Verdict.values()) {
      int count = report.with(verdict).size();
      if (count > 0) {
        String note = note(verdict);
        counts.add(count + " " + verdict.label() + note);
      }
    }
    return report.recording().subjects().isEmpty() ? "" : counts.toString();
  }
}
