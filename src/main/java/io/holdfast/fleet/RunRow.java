package io.holdfast.fleet;

import io.holdfast.judge.Verdict;
import io.holdfast.knowledge.CiKnowledge;
import io.holdfast.stored.RunResult;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/**
 * One run of a fleet.
 *
 * @param detail the run's damage, or why it is unknown
 * @param notUnderstood the first part of its input that was not understood; may be empty
 * @param link the run's place in CI's storage; empty if it is not known
 * @param basisKnown false if the run's saved result does not say which passes are assumed
 */
public record RunRow(
    String name,
    String verdict,
    String detail,
    String notUnderstood,
    String group,
    String link,
    boolean basisKnown,
    Cause cause,
    SortedMap<String, Cell> subjects,
    List<Finding> findings) {
  /** See {@link RunResult.Cause}. The title is empty unless the run failed. */
  public record Cause(String title, List<Map.Entry<String, String>> lines) {}

  /** One incident, with its labelled lines. */
  public record Finding(
      String subject, String verdict, String summary, List<Map.Entry<String, String>> lines) {}

  private static final String STORAGE = "gs://";
  private static final List<Verdict> VIOLATED =
      List.of(Verdict.FAIL, Verdict.WARN, Verdict.EXCEPTED);

  /** {@code shared} returns one instance for equal cells, which keeps a large fleet small. */
  static RunRow of(RunResult run, String group, UnaryOperator<Cell> shared) {
    RunResult.Details details = run.details();
    Map<String, Map<Verdict, Integer>> counts = new HashMap<>();
    for (Verdict verdict : Verdict.values()) {
      for (Map<String, List<String>> ofRule : run.verdicts().values()) {
        for (String subject : ofRule.getOrDefault(verdict.label(), List.of())) {
          counts
              .computeIfAbsent(subject, key -> new EnumMap<>(Verdict.class))
              .merge(verdict, 1, Integer::sum);
        }
      }
    }
    SortedMap<String, Cell> subjects = new TreeMap<>();
    counts.forEach(
        (subject, ofSubject) ->
            subjects.put(
                subject.intern(),
                shared.apply(
                    new Cell(ofSubject, details.assumedPasses().getOrDefault(subject, 0)))));
    String link = run.name().startsWith(STORAGE) ? run.name() : details.link();
    return new RunRow(
        run.name(),
        run.verdict(),
        run.detail(),
        details.notUnderstood(),
        group,
        link.startsWith(STORAGE)
            ? CiKnowledge.builtIn().viewer() + link.substring(STORAGE.length())
            : "",
        details.recorded(),
        causeOf(run, subjects),
        subjects,
        details.recorded()
            ? details.findings().stream()
                .map(
                    one ->
                        new Finding(
                            one.subject(), one.verdict(), one.summary(), entries(one.lines())))
                .toList()
            : findingsFromVerdicts(run));
  }

  private static List<Map.Entry<String, String>> entries(List<RunResult.Line> lines) {
    return lines.stream().map(line -> Map.entry(line.label(), line.text())).toList();
  }

  private static Cause causeOf(RunResult run, SortedMap<String, Cell> subjects) {
    RunResult.Cause saved = run.details().cause();
    if (!run.verdict().equals(Verdict.FAIL.label()) || !saved.title().isEmpty()) {
      return new Cause(saved.title(), entries(saved.lines()));
    }
    // ClusterVersion mostly fails because something else does.
    List<String> failing = failing(subjects);
    List<String> blamed =
        failing.size() == 1
            ? failing
            : failing.stream().filter(id -> !id.equals(Subject.CLUSTER_VERSION.id())).toList();
    String title =
        blamed.isEmpty() ? "--fail-on fails the run" : String.join(", ", blamed) + " failed";
    return new Cause(title, List.of());
  }

  /** A result of the first release has only the verdict of each rule. */
  private static List<Finding> findingsFromVerdicts(RunResult run) {
    List<Finding> findings = new ArrayList<>();
    for (Verdict verdict : VIOLATED) {
      SortedMap<String, SortedSet<String>> rules = new TreeMap<>();
      run.verdicts()
          .forEach(
              (rule, byVerdict) ->
                  byVerdict
                      .getOrDefault(verdict.label(), List.of())
                      .forEach(
                          subject ->
                              rules.computeIfAbsent(subject, key -> new TreeSet<>()).add(rule)));
      rules.forEach(
          (subject, ids) ->
              findings.add(
                  new Finding(
                      subject,
                      verdict.label(),
                      "broke " + String.join(", ", ids),
                      List.of(
                          Map.entry(
                              "note",
                              "this result was saved without its findings; judge the run again to"
                                  + " see them")))));
    }
    return findings;
  }

  public List<String> failing() {
    return failing(subjects);
  }

  private static List<String> failing(SortedMap<String, Cell> subjects) {
    return subjects.entrySet().stream()
        .filter(cell -> cell.getValue().verdict() == Verdict.FAIL)
        .map(Map.Entry::getKey)
        .toList();
  }

  public boolean hasFailed() {
    return verdict.equals(Verdict.FAIL.label());
  }

  /** A damaged run is an error, unless what could be read of it fails. */
  public boolean isDamaged() {
    return !detail.isEmpty() && !verdict.equals(Verdict.UNKNOWN.label());
  }

  /** Whether some of its input is damaged or was not understood. */
  public boolean isPartlyUnread() {
    return isDamaged() || !notUnderstood.isEmpty();
  }

  /** Its damage, or else why it is unknown, or else what was not understood. */
  public String doubt() {
    return detail.isEmpty() ? notUnderstood : detail;
  }

  public String namedDetail() {
    return named(detail);
  }

  /** A text, led by the run's name unless it begins with that already. */
  public String named(String text) {
    return text.startsWith(name) ? text : name + ": " + text;
  }
}
