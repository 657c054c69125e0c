package io.holdfast.derive;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** origin's JUnit and the CVO's alerts as evidence, and what silence may be taken to mean. */
class WitnessesTest extends InScratch {
  private static final String JUNIT = "e2e-monitor-tests__20260301-095500.xml";
  private static final String LATER_JUNIT = "e2e-monitor-tests__20260301-114500.xml";
  private static final String QUIET =
      "[bz-DNS] clusteroperator/dns should stay Progressing=False while MCO is Progressing=True";
  private static final String BLIP =
      """
      2 unexpected transitions during the upgrade window from 2026-03-01T10:00:10Z to 2026-03-01T11:30:00Z.

      Mar 01 11:10:00.500 W clusteroperator/dns condition/Progressing reason/Moving status/True pods move
      Mar 01 11:10:00.500 - 3s    W clusteroperator/dns condition/Progressing reason/Moving status/True pods move
      """;
  private static final String FIRED =
      "V2 alert ClusterOperatorDown fired for 1h10m4s seconds with labels:"
          + " ALERTS{alertname=\"ClusterOperatorDown\", name=\"insights\", reason=\"UploadFailed\"}"
          + " result=reject";

  private static String suite(boolean upgrade, String... cases) {
    return "<testsuite name=\"openshift-tests"
        + (upgrade ? "-upgrade" : "")
        + "\">"
        + String.join("\n", cases)
        + "</testsuite>";
  }

  private static String failed(String test, String text) {
    return "<testcase name=\"" + test + "\"><failure>" + text + "</failure></testcase>";
  }

  private static String passed(String test) {
    return "<testcase name=\"" + test + "\"/>";
  }

  private Path conformance() {
    return write(
        "e2e-events_20260301-115000.json", FakeMonitor.monitored("110m", "200m").intervals('C'));
  }

  @ParameterizedTest
  @ValueSource(strings = {JUNIT, "renamed"})
  void aHardFailureFailsTheMatchingRuleWhereItsRunIsNotRecorded(String name) {
    write(name, suite(true, failed(QUIET, BLIP)));
    conformance();
    Run run = Run.check(folder);
    JsonNode violation = run.violation("co-quiet-during-mco", "dns");
    assertEquals(
        List.of("origin", "2026-03-01T11:10:00.500Z", "3", "Moving"),
        Stream.of("reportedBy", "from", "seconds", "reason")
            .map(field -> violation.path(field).asText())
            .toList());
    assertEquals("clusteroperator/dns", run.subjects("fail"));
    assertEquals("2026-03-01T10:00:10Z", run.all("windows").get(1).get("from").asText());
    assertEquals(0, Run.check(folder, "--phase", 2).exit());
  }

  @ParameterizedTest
  @CsvSource({
    "reason: Moving, excepted",
    "reason: Other, fail",
    "shorterThan: 4s, excepted",
    "shorterThan: 3s, fail"
  })
  void theUsersExceptionsApplyToAHardFailure(String condition, String verdict) {
    Path exceptions =
        write(
            "known.yaml",
            "version: 1\nexceptions: [{id: e, rules: [co-quiet-during-mco], " + condition + "}]\n");
    assertEquals(
        verdict,
        Run.check(write(JUNIT, suite(true, failed(QUIET, BLIP))), "--exceptions", exceptions)
            .verdict("co-quiet-during-mco", "dns"));
  }

  @Test
  void ourOwnExceptionsDoNotOverrideOrigin() {
    String text =
        suite(true, failed(QUIET, BLIP))
            .replace("/dns", "/ingress")
            .replace("Moving", "Reconciling");
    assertEquals("clusteroperator/ingress", Run.check(write(JUNIT, text)).subjects("fail"));
  }

  @Test
  void aHardFailureThatQuotesNothingFailsToo() {
    String text =
        suite(
            false,
            failed("[bz-DNS] clusteroperator/dns should not change condition/Available", "it did"));
    assertEquals("fail", Run.check(write("junit.xml", text)).verdict("co-available", "dns"));
    assertEquals(1, Run.check(write("junit.xml", text), "--rules", "origin").exit());
  }

  @Test
  void aFlakeAndAPastedFailureAreNoHardFailure() {
    assertEquals(
        3, Run.check(write(JUNIT, suite(true, failed(QUIET, BLIP), passed(QUIET)))).exit());
    assertEquals(3, Run.check(write("pasted.txt", QUIET + "\n" + BLIP)).exit());
  }

  @Test
  void aFlakeWhoseExceptionNeedsLostContextIsUndecided() {
    String test = "[bz-etcd] clusteroperator/etcd should not change condition/Degraded";
    String line =
        "Mar 01 10:20:00.000 - 30s E clusteroperator/etcd condition/Degraded reason/X status/True"
            + " bad (exception: a ticket)";
    Path junit = write(JUNIT, suite(true, failed(test, line), passed(test)));
    assertEquals("unknown", Run.check(junit).verdict("co-not-degraded", "etcd"));
    assertEquals(
        "excepted", Run.check(junit, "--fact", "release=4.20").verdict("co-not-degraded", "etcd"));
    assertEquals(
        "fail", Run.check(junit, "--fact", "release=4.21").verdict("co-not-degraded", "etcd"));
  }

  @Test
  void aRecordedRunIsJudgedByItsRecording() {
    write(JUNIT, suite(true, failed(QUIET, "no lines")));
    write("e2e-events_20260301-100000.json", FakeMonitor.upgrade().intervals('C'));
    assertEquals(0, Run.check(folder).exit());
  }

  @Test
  void anUpgradeThatNothingRecordsIsReportedFirst() {
    write(
        "junit_e2e__20260301-095500.xml",
        suite(true, passed("Cluster should remain functional during upgrade")));
    conformance();
    Run run = Run.of("check", folder);
    assertEquals(3, run.exit());
    assertEquals(
        "UNKNOWN  cannot tell: an upgrade took place, and nothing records the operators during it",
        run.out().lines().findFirst().orElseThrow());
    assertEquals(0, Run.check(folder, "--only", "cvo-not-failing").exit());
  }

  @Test
  void historyShowsAnUnrecordedUpgradeOnlyBesideAMonitor() {
    Path version = write("cv.yaml", Manifests.clusterVersion("4.21.0", "90m"));
    assertEquals(0, Run.check(version).exit());
    assertEquals(3, Run.check(version, conformance()).exit());
    assertEquals(
        3,
        Run.check(
                write(
                    "watch.yaml",
                    Manifests.documents(
                        Manifests.clusterVersion("4.21.0", null),
                        Manifests.clusterVersion("4.21.0", "90m"))))
            .exit());
  }

  @Test
  void anOperatorWhoseAlertFiredUnderASilentWatchWasDownThroughout() {
    write(LATER_JUNIT, suite(false, failed("No alerts", FIRED), passed("No alerts")));
    conformance();
    Run run = Run.check(folder);
    assertEquals("clusteroperator/insights", run.subjects("fail"));
    assertEquals(5400, run.violation("co-available", "insights").get("seconds").asInt());
    assertEquals("fail", run.verdict("co-healthy-at-capture", "insights"));
  }

  @Test
  void anAlertInAJunitAloneShowsAnOutage() {
    assertEquals(
        "clusteroperator/insights",
        Run.check(write(LATER_JUNIT, suite(false, failed("No alerts", FIRED)))).subjects("fail"));
  }

  @ParameterizedTest
  @CsvSource({"firing, 20m, 50m, fail", "pending, 20m, 25m, unknown", "firing, 0s, 1m, unknown"})
  void anAlertInAnIntervalFileDropsTheAssumption(
      String state, String from, String to, String verdict) {
    String item =
        """
        {"source": "Alert", "locator": {"keys": {"alert": "ClusterOperatorDown", "name": "dns", "namespace": "openshift-cluster-version"}},
         "message": {"humanMessage": "ALERTS{}", "annotations": {"alertstate": "%s"}}, "from": "%s", "to": "%s"},
        """
            .formatted(state, FakeMonitor.at(from), FakeMonitor.at(to));
    Path file =
        write(
            "e2e-events_20260301-100000.json",
            FakeMonitor.upgrade().intervals('C').replaceFirst("\\[", "[" + item));
    assertEquals(verdict, Run.check(file).verdict("co-available", "dns"));
  }

  @Test
  void anAlertDoesNotLengthenARecordedOutage() {
    write(JUNIT, suite(true, failed("No alerts", FIRED.replace("1h10m4s", "5m"))));
    write(
        "e2e-events_20260301-100000.json",
        FakeMonitor.upgrade()
            .abnormalSpan("insights", "Available=False", "X", "30m", "45m")
            .intervals('C'));
    JsonNode result = Run.check(folder).result("co-available", "insights");
    assertEquals("1 900", result.get("violationCount") + " " + result.at("/violations/0/seconds"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "alerts.json | {\"status\": \"success\", \"data\": {\"alerts\": [{\"labels\": LABELS,"
            + " \"state\": \"firing\", \"activeAt\": \"2026-03-01T10:00:00Z\"}]}}",
        "monitoring/prometheus/rules.json | {\"data\": {\"groups\": [{\"rules\": [{\"labels\": {},"
            + " \"alerts\": [{\"labels\": LABELS, \"activeAt\": \"2026-03-01T10:00:00Z\"}]}]}]}}",
        "config/alerts.json | [{\"labels\": LABELS, \"startsAt\": \"2026-03-01T10:10:00Z\","
            + " \"status\": {\"state\": \"active\"}}]",
        "query.json | {\"data\": {\"result\": [{\"metric\": LABELS, \"value\": [1772359800.5,"
            + " \"1\"]}]}}",
        "range.json | {\"data\": {\"result\": [{\"metric\": LABELS, \"values\": [[1772359800,"
            + " \"1\"], [1772360100, \"1\"]]}]}}"
      })
  void anAlertFailsItsOperatorUnlessASnapshotContradictsIt(String name, String text) {
    write(
        name,
        text.replace("LABELS", "{\"alertname\": \"ClusterOperatorDown\", \"name\": \"dns\"}"));
    write("etcd.yaml", Manifests.operator("etcd", "4.21.0"));
    assertEquals("clusteroperator/dns", Run.check(folder).subjects("fail"));
    write("dns.yaml", Manifests.operator("dns", "4.21.0"));
    Run run = Run.check(folder);
    assertEquals(List.of(3, List.of("contradiction")), List.of(run.exit(), run.warningCodes()));
  }

  @Test
  void clusterVersionsUpgradeableIsNeverAssumed() {
    assertEquals(
        "unknown",
        check(FakeMonitor.upgrade(), "--rules", "extended")
            .verdict("alert-not-upgradeable", "version"));
  }

  @ParameterizedTest
  @CsvSource({
    "a.json, 5, false, 3",
    "a.json, 198, false, 3",
    "a.json, 199, false, 0",
    "a.json, 5, true, 0",
    "e2e-events_1.json, 5, false, 0"
  })
  void aFewItemsAreAnExcerpt(String name, int others, boolean markers, int exit) {
    FakeMonitor monitor =
        (markers ? FakeMonitor.upgrade() : FakeMonitor.monitored("0s", "99m"))
            .abnormalSpan("dns", "Progressing=True", "X", "1m", "2m");
    IntStream.range(0, others).forEach(i -> monitor.nodeEvent("n", "Synthetic", i + "s"));
    assertEquals(
        exit,
        Run.check(
                write(name, monitor.intervals('C')),
                "--subject",
                "etcd",
                "--require",
                "co-available")
            .exit());
  }
}
