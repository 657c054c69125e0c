package io.holdfast.judge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.JunitReports;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The set origin on synthetic build logs, which have no markers, and on whole jobs. */
class OriginTest extends InScratch {
  private static final String T1 =
      "[Monitor:legacy-cvo-invariants][bz-DNS] clusteroperator/dns should not change"
          + " condition/Available";
  private static final String T2 =
      "[Monitor:legacy-cvo-invariants][bz-DNS] clusteroperator/dns must go Progressing=True during"
          + " an upgrade test";
  private static final String T3 =
      "[Monitor:legacy-cvo-invariants][bz-DNS] clusteroperator/dns should stay Progressing=False"
          + " while MCO is Progressing=True";
  private static final String T4 =
      "[Monitor:cluster-version-checker][bz-DNS] clusteroperator/dns must complete version change"
          + " within limited time";

  private static FakeMonitor started() {
    return FakeMonitor.monitored("0s", "100m")
        .cvoProgressing("True", "Working towards 5.0.0: 1 of 9 done", "1m");
  }

  private static FakeMonitor finished() {
    return started()
        .abnormalSpan("machine-config", "Progressing=True", "", "60m", "85m")
        .cvoProgressing("False", "Cluster version is 5.0.0", "86m");
  }

  private Run junit(Object... inputs) {
    return Run.of(
        "check", List.of(inputs), "--rules", "origin", "--format", "junit", "--junit-flakes");
  }

  private Map<String, String> verdicts(FakeMonitor monitor, String from) throws Exception {
    return JunitReports.verdicts(
        junit(
            write(
                "build-log.txt",
                monitor.buildLog()
                    + "searching for bestMatch for {Release:5.0 FromRelease:"
                    + from
                    + " Platform:aws Topology:ha}\n")));
  }

  private List<String> dns(FakeMonitor monitor) throws Exception {
    return Stream.of(T1, T2, T3, T4).map(verdicts(monitor, "4.22")::get).toList();
  }

  @Test
  void anUpgradeRunHasEveryTestOfTheRoster() throws Exception {
    assertEquals(34 * 5, verdicts(finished(), "4.22").size());
    assertEquals(List.of("pass", "flake", "pass", "pass"), dns(finished()));
    assertEquals("skip", verdicts(finished(), "5.0").get(T2));
  }

  @Test
  void theWindowOfALogOutlastsClusterVersionsProgress() throws Exception {
    assertEquals(
        List.of("pass", "pass", "fail", "pass"),
        dns(finished().abnormalSpan("dns", "Progressing=True", "", "90m", "91m")));
  }

  @Test
  void anUpgradeThatNeverEndsHasFailed() throws Exception {
    assertEquals(
        List.of("flake", "flake", "skip", "pass"),
        dns(started().abnormalSpan("dns", "Available=False", "", "10m", null)));
    assertEquals(
        "fail", dns(finished().abnormalSpan("dns", "Available=False", "", "10m", "11m")).get(0));
  }

  @Test
  void aLongWaitWithNoProgressFailsAndSoDoesBeingCalledSlow() throws Exception {
    FakeMonitor monitor =
        finished()
            .cvoProgressing("True", "Working towards 5.0.0, waiting on console, dns", "10m")
            .cvoProgressing("True", "Working towards 5.0.0", "50m")
            .clusterVersion(
                "Failing",
                "Unknown",
                "SlowClusterOperator: waiting on dns over 30 minutes which is longer than expected",
                "41m");
    assertEquals(List.of("pass", "fail", "pass", "fail"), dns(monitor));
  }

  @Test
  void progressThatResumesIsNoSecondUpgrade() throws Exception {
    assertEquals(
        "flake",
        dns(finished()
                .cvoProgressing("True", "Working towards 5.0.0", "88m")
                .cvoProgressing("False", "Cluster version is 5.0.0", "89m"))
            .get(1));
  }

  @Test
  void aLoneRecoveryIsAFlake() throws Exception {
    assertEquals("flake", dns(finished().change("dns", "Available=True", "Fine", "10m")).get(0));
  }

  @Test
  void aSnapshotAddsNothingAndAloneDecidesNothing() throws Exception {
    Path snapshot = write("co.yaml", Manifests.operator("dns", "4.21.0", "Available=False old"));
    assertEquals(
        "pass",
        JunitReports.verdicts(
                junit(write("in.json", FakeMonitor.upgrade().intervals('C')), snapshot))
            .get(T1));
    assertEquals(3, junit(snapshot).exit());
  }

  private static List<String> remarks(Run run) {
    return run.all("warnings").stream()
        .filter(warning -> warning.get("code").asText().equals("remark"))
        .map(warning -> warning.get("message").asText())
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "4.17, 2026-06-01, before 4.18, true",
    "4.18, 2027-06-01, for 4.18, false",
    "4.19, 2026-06-01, for 4.19, true",
    "4.20, 2026-06-01, and 4.20, false",
    "4.21, 2026-01-10, for 4.21, true",
    "4.22, 2026-03-26, for 4.22, true",
    "4.23, 2026-10-01, later 4.x, true",
    "5.0, 2026-04-26, for 5.0, false",
    "5.0, 2026-04-27, for 5.0, true",
    "5.0, 2026-07-01, for 5.0, true",
    "5.0, 2026-07-02, for 5.0, false",
    "5.0, 2026-07-26, for 5.0, false",
    "5.0, 2026-07-27, for 5.0, true",
    "5.0, 2026-08-22, for 5.0, true",
    "5.1, 2026-08-21, for 5.1, false",
    "5.1, 2026-08-22, for 5.1, true",
    "5.2, 2027-03-01, after 5.1, true"
  })
  void theReportNamesOneProfileAndSaysWhenItIsAGuess(
      String release, String date, String profile, boolean guess) {
    List<String> remarks =
        remarks(
            Run.check(
                write("in.json", FakeMonitor.upgrade().intervals('C')),
                List.of(
                    "--rules",
                    "origin",
                    "--fact",
                    "release=" + release,
                    "--fact",
                    "date=" + date)));
    List<String> profiles =
        remarks.stream().filter(text -> text.startsWith("origin's profile")).toList();
    assertTrue(profiles.size() == 1 && profiles.get(0).contains(profile), remarks.toString());
    assertEquals(guess, remarks.toString().contains("a guess"), remarks.toString());
    assertFalse(remarks.toString().contains("do not tell"), remarks.toString());
  }

  /** Monitor lines, which contain neither the year nor the release. */
  private Run undated(String... facts) {
    FakeMonitor monitor =
        FakeMonitor.monitored("0s", "100m")
            .abnormalSpan("console", "Degraded=True", "Any", "10m", "11m")
            .abnormalSpan("kube-apiserver", "Degraded=True", "Any", "10m", "11m");
    return Run.check(
        write("lines.txt", monitor.textLines()),
        List.of("--rules", "origin"),
        Stream.of(facts).map(fact -> "--fact=" + fact).toList(),
        List.of("--fact=upgradeCount=0", "--fact=topology=HighlyAvailable"));
  }

  private static List<String> consoleAndApiServer(Run run) {
    return List.of(
        run.verdict("origin-degraded", "console"),
        run.verdict("origin-degraded", "kube-apiserver"));
  }

  @Test
  void withNoDateOnlyTheRowsOfTheWholeReleaseApply() {
    Run run = undated("release=5.0");
    assertEquals(List.of("fail", "excepted"), consoleAndApiServer(run));
    assertTrue(remarks(run).get(0).contains("--fact date="), remarks(run).toString());
    assertTrue(run.out().contains("origin-old-console-degraded-stable may apply"));
    assertEquals(List.of("excepted", "excepted"), consoleAndApiServer(undated("release=4.22")));
    assertEquals(
        List.of("excepted", "excepted"),
        consoleAndApiServer(undated("release=5.0", "date=2026-06-01")));
  }

  @Test
  void withNoReleaseOnlyTheRowsOfAllReleasesApply() {
    Run run = undated("date=2026-06-01");
    assertEquals(List.of("fail", "excepted"), consoleAndApiServer(run));
    assertTrue(remarks(run).get(0).contains("--fact release="), remarks(run).toString());
  }

  private void twoMonitorRuns() {
    write(
        "e2e-events_20260301-100000.json",
        FakeMonitor.upgrade()
            .abnormalSpan("dns", "Available=False", "", "10m", "11m")
            .intervals('C'));
    write(
        "e2e-events_20260301-115000.json",
        FakeMonitor.monitored("110m", "200m")
            .abnormalSpan("etcd", "Progressing=True", "", "120m", "121m")
            .intervals('C'));
  }

  @Test
  void eachMonitorRunIsASuiteOfItsOwn() throws Exception {
    twoMonitorRuns();
    assertEquals(
        List.of("openshift-tests-upgrade 1", "openshift-tests 0"),
        JunitReports.elements(
                Run.of("check", folder, "--rules", "origin", "--format", "junit"), "testsuite")
            .stream()
            .map(suite -> suite.getAttribute("name") + " " + suite.getAttribute("failures"))
            .toList());
    assertEquals(103, JunitReports.verdicts(junit(folder, "--phase", 2)).size());
    assertTrue(
        Run.check(folder, "--rules", "origin").warningCodes().contains("remark"),
        "the profile is named");
  }

  @Test
  void aDisagreementWithOriginsJunitIsReported() {
    twoMonitorRuns();
    String own = junit(folder, "--phase", 2).out();
    write(
        "e2e-monitor-tests__20260301-114500.xml",
        own.replace(T1 + "\" classname=\"origin-available\">", T1 + "\"><failure/>"));
    JsonNode comparison = Run.check(folder, "--rules", "origin").all("origin").get(0);
    assertEquals(
        List.of("2", "103", T1, "fail", "pass"),
        Stream.of("phase", "compared", "testName", "origin", "holdfast")
            .map(field -> comparison.findValue(field).asText())
            .toList());
    assertTrue(
        Run.of("check", folder, "--rules", "origin")
            .out()
            .contains("origin fail, holdfast pass: " + T1));
    write("e2e-monitor-tests__20260301-114500.xml", own.substring(0, 900));
    Run cut = Run.check(folder, "--rules", "origin", "--phase", 2);
    assertEquals(2, cut.exit(), "the part that is lost may have had an alert");
  }
}
