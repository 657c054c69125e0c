package io.holdfast.report.prose;

import io.holdfast.judge.OriginComparison;
import io.holdfast.judge.Outcome;
import io.holdfast.judge.Result;
import io.holdfast.judge.Verdict;
import io.holdfast.judge.Violation;
import io.holdfast.recording.Upgrade;
import io.holdfast.report.model.CheckReport;
import io.holdfast.report.model.Incident;
import io.holdfast.rules.Rule;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a check's reports for people say, whatever their look. */
public final class CheckOutline {
  private static final int DOUBTFUL_LISTED = 12;

  private final CheckReport report;
  private final ReportOptions style;
  private final TimeFormatter words;

  /** The exceptions that excuse many subjects alike. Each gets one line, and not one a subject. */
  private final Map<String, List<Result>> wholesale;

  public CheckOutline(CheckReport report, ReportOptions style) {
    this.report = report;
    this.style = style;
    this.words = new TimeFormatter(report.recording());
    this.wholesale =
        report.with(Verdict.EXCEPTED).stream()
            .collect(
                Collectors.groupingBy(CheckOutline::excuse, TreeMap::new, Collectors.toList()));
    wholesale.values().removeIf(results -> results.size() <= Phrases.SUBJECTS_NAMED);
  }

  private static String excuse(Result result) {
    return result.verdict() != Verdict.EXCEPTED
        ? ""
        : result.rule().id()
            + ", by "
            + result.violations().stream()
                .flatMap(v -> v.exceptions().stream())
                .map(Phrases::ticket)
                .distinct()
                .collect(Collectors.joining(", "));
  }

  public String headline() {
    Outcome outcome = report.outcome();
    String headline =
        switch (outcome.answer()) {
          case FAIL -> failure();
          case WARN ->
              "no rule failed; " + Phrases.subjects(report.with(Verdict.WARN)) + " drew warnings";
          case PASS -> "no rule failed";
          case UNKNOWN -> "cannot tell: " + outcome.cause();
          case ERROR -> outcome.cause();
        };
    boolean running =
        report.recording().upgrades().stream()
            .anyMatch(upgrade -> upgrade.result() == Upgrade.Result.RUNNING);
    return headline + (running ? "; still upgrading" : "");
  }

  private String failure() {
    List<Result> failing =
        report.results().stream().filter(result -> report.gate().fails(result.verdict())).toList();
    long rules = failing.stream().map(result -> result.rule().id()).distinct().count();
    if (report.with(Verdict.FAIL).size() < failing.size()) {
      return "--fail-on "
          + report.gate().failOn().label()
          + " fails "
          + Phrases.count(failing.size(), "result")
          + " of "
          + Phrases.count(rules, "rule");
    }
    return Phrases.subjects(failing) + " broke " + Phrases.count(rules, "rule");
  }

  /** The incidents of each subject, less those that {@link #excuses} tells of. */
  public List<List<Incident>> bySubject() {
    return Incident.bySubject(
        report.results().stream().filter(result -> !wholesale.containsKey(excuse(result))).toList(),
        style.maxViolations());
  }

  /** The same in one list, the worst first. */
  public List<Incident> incidents() {
    return bySubject().stream()
        .flatMap(List::stream)
        .sorted(Comparator.comparing(Incident::verdict))
        .toList();
  }

  public String summary(Incident incident) {
    Violation first = incident.first();
    return incident.what()
        + " "
        + words.when(first)
        + (first.basis() == Basis.OBSERVED ? "" : " (" + first.basis().label() + ")");
  }

  /** Labelled lines, with at most so many of the message, each cut to a width. */
  public static List<Map.Entry<String, String>> fields(
      Incident incident, int messageLines, int width) {
    Violation first = incident.first();
    List<Map.Entry<String, String>> fields = new ArrayList<>();
    add(fields, "reason", Stream.ofNullable(first.reason()));
    List<String> lines =
        Objects.toString(first.message(), "").lines().filter(line -> !line.isBlank()).toList();
    add(
        fields,
        "message",
        IntStream.range(0, Math.min(lines.size(), messageLines))
            .mapToObj(
                i ->
                    TextEscaper.line(lines.get(i), width)
                        + (i == messageLines - 1 && lines.size() > messageLines ? " ..." : "")));
    add(
        fields,
        "loop",
        incident.rules().stream()
            .flatMap(rule -> Stream.ofNullable(rule.violation().loop()))
            .map(Phrases::loop)
            .distinct());
    add(
        fields,
        "context",
        first.context().stream().map(one -> TextEscaper.line(one.text(), width)));
    add(
        fields,
        "breaks",
        incident.rules().stream()
            .sorted(Comparator.comparing(Incident.Breaking::verdict))
            .map(broken -> rule(broken, incident.verdict()))
            .distinct());
    add(fields, "note", incident.rules().stream().map(rule -> rule.violation().note()).distinct());
    add(fields, "at", Stream.ofNullable(first.source()).map(FileLocation::toString));
    return fields;
  }

  private static void add(
      List<Map.Entry<String, String>> fields, String label, Stream<String> lines) {
    int before = fields.size();
    lines
        .filter(line -> !line.isEmpty())
        .forEachOrdered(line -> fields.add(Map.entry(fields.size() == before ? label : "", line)));
  }

  public static String rule(Incident.Breaking broken, Verdict worst) {
    Rule rule = broken.result().rule();
    if (broken.verdict() == Verdict.EXCEPTED) {
      return rule.id()
          + ", excepted by "
          + broken.violation().exceptions().stream()
              .map(Phrases::ticket)
              .collect(Collectors.joining(", "));
    }
    return rule.id()
        + (broken.verdict() == worst ? "" : " (warning)")
        + (rule.title().isEmpty() ? "" : ": " + rule.title());
  }

  /** Of each subject, the violations that are beyond the most that a result lists. */
  public Map<Subject, List<String>> unlisted() {
    Map<Subject, List<String>> lines = new TreeMap<>();
    for (Result result : report.results()) {
      int more = result.violations().size() - style.listed(result).size();
      if (more > 0 && result.subject() != null) {
        lines
            .computeIfAbsent(result.subject(), subject -> new ArrayList<>())
            .add(
                Phrases.count(more, "more violation")
                    + " of "
                    + result.rule().id()
                    + "; raise --max-violations to see them");
      }
    }
    return lines;
  }

  public List<String> excuses() {
    return wholesale.entrySet().stream()
        .map(excuse -> "for " + Phrases.subjects(excuse.getValue()) + ": " + excuse.getKey())
        .toList();
  }

  /** What follows the incidents. */
  public List<Outline.Section> notes() {
    List<Outline.Section> notes = new ArrayList<>();
    if (!report.recording().subjects().isEmpty()) {
      notes.add(Outline.Section.list("On record, and may or may not break a rule", doubtful()));
      notes.add(
          Outline.Section.list("Cannot tell", UnknownResults.lines(report.with(Verdict.UNKNOWN))));
    }
    notes.removeIf(section -> section.lines().isEmpty());
    for (OriginComparison one : report.origin()) {
      String outcome =
          one.monitorRun() == null
              ? "not compared: the inputs lack its phase"
              : one.differences().isEmpty()
                  ? "all " + one.compared() + " verdicts agree"
                  : one.differences().size() + " of " + one.compared() + " verdicts disagree";
      notes.add(
          Outline.Section.list(
              "origin's JUnit " + one.junit().path() + ": " + outcome,
              one.differences().stream()
                  .map(
                      other ->
                          "origin "
                              + other.origin()
                              + ", holdfast "
                              + other.holdfast()
                              + ": "
                              + other.test())
                  .toList()));
    }
    notes.addAll(Outline.mind(report.warnings()));
    return notes;
  }

  /** What surely happened to subjects that did not fail, each episode once. */
  private List<String> doubtful() {
    Set<@Nullable Subject> failed =
        report.with(Verdict.FAIL).stream()
            .map(Result::subject)
            .collect(Collectors.toCollection(HashSet::new));
    Map<String, String> lines = new LinkedHashMap<>();
    for (Result result : report.results()) {
      for (Violation episode :
          failed.contains(result.subject()) ? List.<Violation>of() : result.doubts().episodes()) {
        lines.putIfAbsent(
            result.subject() + " " + episode.what() + " " + words.when(episode),
            result.rule().id());
      }
    }
    return Stream.concat(
            lines.entrySet().stream()
                .limit(DOUBTFUL_LISTED)
                .map(line -> line.getKey() + " (" + line.getValue() + ")"),
            Stream.of("and " + (lines.size() - DOUBTFUL_LISTED) + " more, which the JSON lists")
                .filter(more -> lines.size() > DOUBTFUL_LISTED))
        .toList();
  }

  /** How many results have each verdict; empty if nothing was judged. */
  public String counts() {
    return report.recording().subjects().isEmpty()
        ? ""
        : Stream.of(Verdict.values())
            .filter(verdict -> !report.with(verdict).isEmpty())
            .map(
                verdict ->
                    report.with(verdict).size()
                        + " "
                        + verdict.label()
                        + (verdict == Verdict.PASS && report.assumedPasses() > 0
                            ? " (" + report.assumedPasses() + " assumed from no recorded change)"
                            : ""))
            .collect(Collectors.joining(", "));
  }

  /** The head, with the counts. */
  public Outline.Section head() {
    List<Map.Entry<String, String>> lines = new ArrayList<>(ReportHeader.lines(report.recording()));
    add(lines, "Results", Stream.of(counts()));
    return new Outline.Section("", lines);
  }

  /** What follows the incidents where those are not grouped by subject. */
  public List<Outline.Section> rest() {
    return Stream.concat(
            Stream.of(
                    Outline.Section.list("Excepted for many subjects", excuses()).folded(),
                    Outline.Section.list(
                        "Not listed",
                        unlisted().entrySet().stream()
                            .flatMap(
                                more ->
                                    more.getValue().stream()
                                        .map(line -> more.getKey() + ": " + line))
                            .toList()))
                .filter(section -> !section.lines().isEmpty()),
            notes().stream())
        .toList();
  }

  /** The whole check, with all but the failures folded away if there are any. */
  public Outline outline() {
    List<Outline.Section> sections = new ArrayList<>(List.of(head()));
    Map<Verdict, List<Incident>> byVerdict =
        incidents().stream()
            .collect(Collectors.groupingBy(Incident::verdict, TreeMap::new, Collectors.toList()));
    byVerdict.forEach(
        (verdict, incidents) -> {
          List<Map.Entry<String, String>> lines = new ArrayList<>();
          for (Incident incident : incidents) {
            lines.add(Map.entry(incident.subject().id(), summary(incident)));
            String label = "";
            for (Map.Entry<String, String> field :
                fields(incident, verdict == Verdict.EXCEPTED ? 0 : 3, 300)) {
              label = field.getKey().isEmpty() ? label : field.getKey();
              lines.add(Map.entry("", label + ": " + field.getValue()));
            }
          }
          Outline.Section section =
              new Outline.Section(
                  (verdict == Verdict.FAIL
                          ? "Failures"
                          : verdict == Verdict.WARN ? "Warnings" : "Excepted")
                      + " ("
                      + incidents.size()
                      + ")",
                  lines);
          sections.add(
              sections.size() > 1 || verdict == Verdict.EXCEPTED ? section.folded() : section);
        });
    sections.addAll(rest());
    return new Outline(report.outcome().answer().name(), headline(), sections);
  }
}
