package io.holdfast.report;

import io.holdfast.judge.OriginComparison;
import io.holdfast.judge.Outcome;
import io.holdfast.judge.Result;
import io.holdfast.judge.Verdict;
import io.holdfast.judge.Violation;
import io.holdfast.report.Incident.Breaking;
import io.holdfast.rules.Rule;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Upgrade;
import io.holdfast.timeline.Warning;
import java.io.IOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A check for people: the verdict, the upgrade, then what happened to each subject. */
final class CheckText {
  private static final int MESSAGE_LINES = 3;
  private static final int MESSAGE_WIDTH = 220;

  private final CheckReport report;
  private final Style style;
  private final Writer out;
  private final Words words;

  private CheckText(CheckReport report, Style style, Writer out) {
    this.report = report;
    this.style = style;
    this.out = out;
    this.words = new Words(report.recording().yearKnown());
  }

  static void write(CheckReport report, Style style, Writer out) throws IOException {
    CheckText text = new CheckText(report, style, out);
    text.verdict();
    Head.write(report.recording(), out);
    Map<String, List<Result>> wholesale = text.wholesale();
    List<Result> told =
        report.results().stream().filter(result -> !wholesale.containsKey(excuse(result))).toList();
    for (List<Incident> incidents : Incident.bySubject(told, style)) {
      text.subject(incidents);
    }
    for (Map.Entry<String, List<Result>> excuse : wholesale.entrySet()) {
      out.write(
          "\n"
              + text.painted("EXCEPTED", "Excepted")
              + " for "
              + Words.subjects(excuse.getValue())
              + ": "
              + Safe.line(excuse.getKey())
              + "\n");
    }
    text.unknowns();
    text.comparisons();
    text.warnings();
    text.counts();
  }

  /** The exceptions that excuse many subjects alike. Each gets one line, and not one a subject. */
  private Map<String, List<Result>> wholesale() {
    Map<String, List<Result>> byExcuse =
        report.with(Verdict.EXCEPTED).stream()
            .collect(Collectors.groupingBy(CheckText::excuse, TreeMap::new, Collectors.toList()));
    byExcuse.values().removeIf(results -> results.size() <= Words.SUBJECTS_NAMED);
    return byExcuse;
  }

  private static String excuse(Result result) {
    return result.verdict() != Verdict.EXCEPTED
        ? ""
        : result.rule().id()
            + ", by "
            + result.violations().stream()
                .flatMap(v -> v.exceptions().stream())
                .map(Words::ticket)
                .distinct()
                .collect(Collectors.joining(", "));
  }

  private void verdict() throws IOException {
    Outcome outcome = report.outcome();
    String word = outcome.answer().name();
    String headline =
        switch (outcome.answer()) {
          case FAIL -> failure();
          case WARN ->
              "no rule failed; " + Words.subjects(report.with(Verdict.WARN)) + " drew warnings";
          case PASS -> "no rule failed";
          case UNKNOWN -> "cannot tell: " + outcome.cause();
          case ERROR -> outcome.cause();
        };
    boolean running =
        report.recording().upgrades().stream()
            .anyMatch(upgrade -> upgrade.result() == Upgrade.Result.RUNNING);
    out.write(
        painted(word, word)
            + "  "
            + Safe.line(headline)
            + (running ? "; still upgrading" : "")
            + "\n");
  }

  private String failure() {
    List<Result> failing =
        report.results().stream().filter(result -> report.gate().fails(result.verdict())).toList();
    long rules = failing.stream().map(result -> result.rule().id()).distinct().count();
    if (report.with(Verdict.FAIL).size() < failing.size()) {
      return "--fail-on "
          + report.gate().failOn().label()
          + " fails "
          + Words.count(failing.size(), "result")
          + " of "
          + Words.count(rules, "rule");
    }
    return Words.subjects(failing) + " broke " + Words.count(rules, "rule");
  }

  private void subject(List<Incident> incidents) throws IOException {
    Subject subject = incidents.get(0).subject();
    out.write("\n" + painted("subject", Safe.line(subject.id())) + "\n");
    for (Incident incident : incidents) {
      incident(incident);
    }
    for (Result result : report.results()) {
      int more = result.violations().size() - style.listed(result).size();
      if (more > 0 && subject.equals(result.subject())) {
        out.write(
            "  and "
                + Words.count(more, "more violation")
                + " of "
                + result.rule().id()
                + "; raise --max-violations to see them\n");
      }
    }
  }

  private void incident(Incident incident) throws IOException {
    Violation first = incident.first();
    String label = incident.verdict().name();
    String basis = first.basis() == Basis.OBSERVED ? "" : " (" + first.basis().label() + ")";
    out.write(
        "  "
            + painted(label, String.format(Locale.ROOT, "%-9s", incident.verdict().label()))
            + Safe.line(incident.what())
            + " "
            + words.when(first)
            + basis
            + "\n");
    if (first.reason() != null && !first.reason().isEmpty()) {
      field("reason", first.reason());
    }
    if (incident.verdict() != Verdict.EXCEPTED) {
      message(Objects.toString(first.message(), ""));
    }
    for (String loop :
        incident.rules().stream()
            .flatMap(rule -> Stream.ofNullable(rule.violation().loop()))
            .map(Words::loop)
            .distinct()
            .toList()) {
      field("loop", loop);
    }
    for (int i = 0; i < first.context().size(); i++) {
      field(i == 0 ? "context" : "", Safe.line(first.context().get(i).text(), MESSAGE_WIDTH));
    }
    Set<String> told = new HashSet<>();
    for (Breaking broken :
        incident.rules().stream().sorted(Comparator.comparing(Breaking::verdict)).toList()) {
      String rule = rule(broken, incident.verdict());
      if (told.add(rule)) {
        field(told.size() == 1 ? "breaks" : "", rule);
      }
    }
    for (String note :
        incident.rules().stream()
            .map(rule -> rule.violation().note())
            .filter(note -> !note.isEmpty())
            .distinct()
            .toList()) {
      field("note", note);
    }
    if (first.source() != null) {
      field("at", first.source().toString());
    }
  }

  private static String rule(Breaking broken, Verdict worst) {
    Rule rule = broken.result().rule();
    if (broken.verdict() == Verdict.EXCEPTED) {
      return rule.id()
          + ", excepted by "
          + broken.violation().exceptions().stream()
              .map(Words::ticket)
              .collect(Collectors.joining(", "));
    }
    return rule.id()
        + (broken.verdict() == worst ? "" : " (warning)")
        + (rule.title().isEmpty() ? "" : ": " + rule.title());
  }

  private void message(String message) throws IOException {
    List<String> lines = message.lines().filter(line -> !line.isBlank()).toList();
    for (int i = 0; i < Math.min(lines.size(), MESSAGE_LINES); i++) {
      boolean more = i == MESSAGE_LINES - 1 && lines.size() > MESSAGE_LINES;
      field(i == 0 ? "message" : "", Safe.line(lines.get(i), MESSAGE_WIDTH) + (more ? " ..." : ""));
    }
  }

  private void field(String label, String value) throws IOException {
    out.write(String.format(Locale.ROOT, "           %-8s %s", label, Safe.line(value)) + "\n");
  }

  private void unknowns() throws IOException {
    List<String> lines = Unknowns.lines(report.with(Verdict.UNKNOWN));
    if (!lines.isEmpty() && !report.recording().subjects().isEmpty()) {
      out.write("\n" + painted("UNKNOWN", "Cannot tell") + "\n");
      for (String line : lines) {
        out.write("  " + Safe.line(line) + "\n");
      }
    }
  }

  private void comparisons() throws IOException {
    for (OriginComparison one : report.origin()) {
      String outcome =
          one.phase() == null
              ? "not compared: the inputs lack its phase"
              : one.differences().isEmpty()
                  ? "all " + one.compared() + " verdicts agree"
                  : one.differences().size() + " of " + one.compared() + " verdicts disagree";
      out.write(
          "\n"
              + painted(one.differences().isEmpty() ? "" : "WARN", "origin's JUnit")
              + " "
              + Safe.line(one.junit().path())
              + ": "
              + outcome
              + "\n");
      for (OriginComparison.Difference difference : one.differences()) {
        out.write(
            "  origin "
                + difference.origin()
                + ", holdfast "
                + difference.holdfast()
                + ": "
                + Safe.line(difference.test())
                + "\n");
      }
    }
  }

  private void warnings() throws IOException {
    if (!report.warnings().isEmpty()) {
      out.write("\n" + painted("WARN", "Mind") + "\n");
    }
    for (Warning warning : report.warnings()) {
      out.write("  " + Safe.line(warning.toString()) + "\n");
    }
  }

  private void counts() throws IOException {
    if (report.recording().subjects().isEmpty() || report.results().isEmpty()) {
      return;
    }
    StringJoiner counts = new StringJoiner(", ", "\n", "\n");
    for (Verdict verdict : Verdict.values()) {
      int count = report.with(verdict).size();
      if (count > 0) {
        boolean assumed = verdict == Verdict.PASS && report.assumedPasses() > 0;
        counts.add(
            count
                + " "
                + verdict.label()
                + (assumed
                    ? " (" + report.assumedPasses() + " assumed from no recorded change)"
                    : ""));
      }
    }
    out.write(counts.toString());
  }

  private String painted(String role, String text) {
    String code =
        switch (role) {
          case "FAIL", "ERROR" -> "1;31";
          case "WARN" -> "1;33";
          case "PASS" -> "1;32";
          case "EXCEPTED", "UNKNOWN" -> "36";
          default -> "1";
        };
    return style.colour() ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
  }
}
