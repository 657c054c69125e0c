package io.holdfast.fleet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/** A fleet opens with its failed runs, grouped by cause. */
class FailedRunsTest extends InScratch {
  private static final String UNREADABLE =
      "Error from server (Forbidden): clusteroperators.config.openshift.io is forbidden\n";

  private void failing(String run, String operator, String reason, String until) {
    write(
        "runs/" + run + ".json",
        FakeMonitor.upgrade()
            .abnormalSpan(operator, "Available=False", reason, "20m", until)
            .intervals('C'));
  }

  private static List<String> groups(Run run) {
    return run.all("causes").stream()
        .map(group -> group.get("runs").size() + " " + group.get("cause").asText())
        .toList();
  }

  @Test
  void theCommonestCauseComesFirstInEveryFormatForPeople() {
    failing("a", "console", "NoRoute", "21m");
    failing("b", "dns", "NoPods", "21m");
    failing("c", "dns", "NoPods", "25m");
    failing("d", "dns", "NoService", "21m");
    Path runs = folder.resolve("runs");
    assertEquals(
        List.of(
            "2 dns Available=False (NoPods)",
            "1 console Available=False (NoRoute)",
            "1 dns Available=False (NoService)"),
        groups(Run.of("fleet", runs, "--format", "json")));
    for (String format : List.of("text", "markdown")) {
      List<String> lines =
          Run.of("fleet", runs, "--format", format)
              .out()
              .lines()
              .filter(line -> !line.isBlank())
              .toList();
      assertTrue(
          lines.get(1).endsWith("Failed runs, by cause")
              && lines.get(2).matches(".*2 runs.*NoPods.*"),
          lines.toString());
    }
  }

  @Test
  void theCauseIsTheRootAndNamesNoNode() {
    Run run = Run.of("fleet", "samples/must-gather", "--format", "json");
    assertEquals(List.of("1 a node cannot be drained"), groups(run));
    assertTrue(
        Run.of("fleet", "samples/must-gather")
            .out()
            .contains("detail: node master-1 cannot be drained"));
  }

  @Test
  void aLengthIsNoPartOfACause() {
    failing("a", "dns", "NoPods", "22m");
    failing("b", "dns", "NoPods", "25m");
    Path rules =
        ruleFile(
            "for: {kind: ClusterOperator}, never: Available=False, totalLongerThan: 1m, while:"
                + " upgrade");
    List<String> groups =
        groups(Run.of("fleet", folder.resolve("runs"), "--rules", rules, "--format", "json"));
    assertTrue(groups.size() == 1 && groups.get(0).startsWith("2 dns "), groups.toString());
  }

  @Test
  void aResultOfTheFirstReleaseIsGroupedByItsSubjects() {
    assertEquals(
        List.of("1 clusteroperator/insights failed"),
        groups(Run.of("fleet", "src/test/resources/stored/fleet-1.run.json", "--format", "json")));
  }

  @Test
  void thePageOpensWithWhatWasNotReadInTheRunsAndInTheBaseline() {
    failing("a/artifacts/events", "dns", "NoPods", "21m");
    write("runs/b.txt", UNREADABLE);
    Path cut = write("before/cut.json", FakeMonitor.upgrade().intervals('C').substring(0, 900));
    String notices =
        StringUtils.substringBetween(
            Run.of("fleet", folder.resolve("runs"), "--baseline", cut, "--format", "html").out(),
            "id=\"notices\"",
            "</div>");
    assertTrue(
        notices.contains("In 2 runs")
            && notices.contains("b.txt")
            && notices.contains("in the baseline: " + cut),
        notices);
  }

  @Test
  void theHeadlineSaysWhenTheRunsAreTooFewToShowARegression() {
    String warning = "too few to show one";
    write("before/0.json", FakeMonitor.upgrade().intervals('C'));
    failing("0", "dns", "NoPods", "21m");
    Object[] command = {"fleet", folder.resolve("runs"), "--baseline", folder.resolve("before")};
    assertTrue(Run.of(command).out().lines().findFirst().orElseThrow().endsWith(warning));
    for (int run = 1; run < 8; run++) {
      write("before/" + run + ".json", FakeMonitor.upgrade().intervals('C'));
      write("runs/" + run + ".json", FakeMonitor.upgrade().intervals('C'));
    }
    Run enough = Run.of(command);
    assertEquals(0, enough.exit());
    assertFalse(enough.out().contains(warning), enough.out());
  }

  @Test
  void aMissingFileOfCausesIsNamedOnce() {
    Path missing = folder.resolve("causes (1).yaml");
    Run run = Run.of("fleet", "samples/clean-upgrade", "--causes", missing);
    assertEquals(2, run.exit());
    assertEquals(1, StringUtils.countMatches(run.err(), missing.toString()), run.err());
  }

  @Test
  void withABaselineInputThatWasNotReadNeverPasses() {
    String clean = FakeMonitor.upgrade().intervals('C');
    Path before = write("before.json", clean);
    Path good = write("good.json", clean);
    failing("a", "dns", "NoPods", "21m");
    String failed =
        FakeMonitor.upgrade()
            .abnormalSpan("dns", "Available=False", "NoPods", "20m", "21m")
            .intervals('C');
    Path cut = write("cut.json", failed.substring(0, failed.length() - 30));
    assertEquals(1, Run.of("check", cut).exit());
    assertEquals(
        List.of(0, 2, 3),
        Stream.of(folder.resolve("runs"), cut, write("error.txt", UNREADABLE))
            .map(other -> Run.of("fleet", good, other, "--baseline", before).exit())
            .toList());
  }

  @Test
  void savedResultsGiveTheSamePage() {
    failing("a", "dns", "NoPods", "21m");
    Path saved = folder.resolve("saved");
    assertEquals(
        Run.of("fleet", folder.resolve("runs"), "--save", saved, "--format", "html"),
        Run.of("fleet", saved, "--format", "html"));
  }
}
