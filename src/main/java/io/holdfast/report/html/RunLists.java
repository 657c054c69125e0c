package io.holdfast.report.html;

import io.holdfast.fleet.FailedRuns;
import io.holdfast.fleet.RunRow;
import io.holdfast.fleet.Summary;
import io.holdfast.report.prose.Phrases;
import io.holdfast.report.prose.TextEscaper;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Lists every run of a fleet with its findings: the failed ones by cause, and the others by
 * verdict.
 */
final class RunLists {
  /** Of a cause with more runs than this, only the first few are unfolded. */
  private static final int MAX_UNFOLDED = 10;

  private static final int FIRST_FEW = 5;
  private static final int MAX_OPEN_CAUSES = 12;

  private static final List<Map.Entry<String, String>> OTHER_VERDICTS =
      List.of(
          Map.entry("error", "damaged"),
          Map.entry("unknown", "cannot tell"),
          Map.entry("warn", "passed with warnings"),
          Map.entry("pass", "passed"));

  private final List<RunRow> inOrder = new ArrayList<>();
  private final List<Page.RunGroup> failed = new ArrayList<>();
  private final List<Page.RunGroup> others = new ArrayList<>();

  RunLists(Summary summary) {

    for (FailedRuns group : FailedRuns.byCause(summary)) {
      failed.add(
          group(group.cause(), group.shared(), group.runs(), failed.size() < MAX_OPEN_CAUSES));
    }
    for (Map.Entry<String, String> verdict : OTHER_VERDICTS) {
      List<RunRow> runs =
          summary.runs().stream().filter(run -> run.verdict().equals(verdict.getKey())).toList();
      if (!runs.isEmpty()) {
        others.add(group(verdict.getValue(), List.of(), runs, false));
      }
    }
  }

  /** The runs in the order of their numbers. */
  List<RunRow> inOrder() {
    return inOrder;
  }

  Optional<Page.Runs> failed() {
    return block("Failed runs, by cause", failed);
  }

  Optional<Page.Runs> others() {
    return block(failed.isEmpty() ? "Runs" : "Other runs", others);
  }

  private static Optional<Page.Runs> block(String title, List<Page.RunGroup> groups) {
    return groups.isEmpty() ? Optional.empty() : Optional.of(new Page.Runs(title, groups));
  }

  private Page.RunGroup group(
      String title, List<Map.Entry<String, String>> advice, List<RunRow> runs, boolean open) {
    List<Page.Run> listed = new ArrayList<>();
    for (RunRow run : runs) {
      inOrder.add(run);
      listed.add(run(run, inOrder.size(), advice));
    }
    int unfolded = open && listed.size() > MAX_UNFOLDED ? FIRST_FEW : listed.size();
    return new Page.RunGroup(
        Phrases.count(runs.size(), "run"),
        TextEscaper.line(title),
        fields(advice.stream()),
        listed.subList(0, unfolded),
        listed.subList(unfolded, listed.size()),
        open);
  }

  private static Page.Run run(
      RunRow run, int number, List<Map.Entry<String, String>> shownForGroup) {
    Stream<Map.Entry<String, String>> about =
        Stream.of(
            Map.entry(run.isDamaged() ? "damaged" : "why", run.detail()),
            Map.entry("not understood", run.isDamaged() ? "" : run.notUnderstood()),
            Map.entry("group", run.group()));
    Stream<Map.Entry<String, String>> advice =
        run.cause().lines().stream().filter(line -> !shownForGroup.contains(line));
    List<Page.Finding> findings = new ArrayList<>();
    for (RunRow.Finding finding : run.findings()) {
      findings.add(
          new Page.Finding(
              TextEscaper.line(finding.verdict()),
              TextEscaper.line(finding.subject()),
              TextEscaper.line(finding.summary()),
              "",
              fields(finding.lines().stream()),
              findings.isEmpty()));
    }
    return new Page.Run(
        number,
        run.verdict(),
        TextEscaper.line(run.name()),
        TextEscaper.line(run.link()),
        fields(Stream.concat(about, advice)),
        findings);
  }

  private static List<Page.Field> fields(Stream<Map.Entry<String, String>> lines) {
    return PageBuilder.fields(lines.filter(line -> !line.getValue().isEmpty()).toList());
  }
}
