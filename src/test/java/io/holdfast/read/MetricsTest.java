package io.holdfast.read;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.FakeMetrics;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Prometheus as a source: what samples prove, and what they leave unknown. */
class MetricsTest extends InScratch {
  private static final String TRANSITIONS = "cluster_operator_condition_transitions";

  private static final String BRIEF_OUTAGES =
      """
      version: 1
      exceptions:
      - {id: brief, rules: [co-available], subjects: [dns], shorterThan: 10m, ticket: T-1}
      """;

  private static FakeMetrics outage() {
    return FakeMetrics.upgrade()
        .condition("dns", "Available", "NoPods", 0, "30m", "32m30s")
        .set("cluster_operator_up", "name=dns version=4.20.1", 0, "30m", "32m30s");
  }

  private Run check(FakeMetrics metrics, Object... more) {
    return Run.check(write("metrics.json", metrics.json()), List.of(more));
  }

  @Test
  void aHealthyUpgradePassesAndHasItsVersionsAndTimes() {
    Run run = check(FakeMetrics.upgrade());
    assertEquals(0, run.exit(), run.out());
    assertEquals("pass", run.verdict("co-available", "dns"));
    assertEquals("inferred", run.result("co-available", "dns").get("basis").asText());
    assertEquals("pass", run.verdict("co-healthy-at-capture", "dns"));
    assertEquals(
        "4.20.1 4.21.0 Completed",
        run.fact("fromVersion") + " " + run.fact("toVersion") + " " + run.fact("upgradeResult"));
    assertTrue(
        Run.of("check", folder.resolve("metrics.json")).out().contains("10:09:50 to 11:09:45"));
  }

  @Test
  void anOutageHasItsReasonAndTheBoundsOfItsLength() {
    Run run = check(outage());
    assertEquals("NoPods", run.violation("co-available", "dns").get("reason").asText());
    assertEquals("clusteroperator/dns", run.subjects("fail"));
    assertTrue(run.out().contains("it lasted between 2m and 3m"), run.out());
  }

  @Test
  void bothFormatsAndASavedTimelineAgree() {
    List<String> expected =
        check(outage(), "--rules", "default", "--rules", "cluster").resultSummaries();
    Path dump =
        write("must-gather/monitoring/metrics/metrics.openmetrics", outage().openMetrics(", "));
    for (Path input :
        List.of(
            dump, folder.resolve("must-gather"), write("saved.json", Run.timeline(dump).out()))) {
      assertEquals(
          expected,
          Run.check(input, "--rules", "default", "--rules", "cluster").resultSummaries(),
          input.toString());
    }
  }

  @ParameterizedTest
  @CsvSource({"46m, fail, it is short enough", "39m, unknown, the full length of Available=False"})
  void aMissingScrapeDoesNotMakeAnOutageShortEnoughForAnException(
      String until, String verdict, String text) {
    Path exceptions = write("exceptions.yaml", BRIEF_OUTAGES);
    Run run =
        check(
            FakeMetrics.upgrade()
                .condition("dns", "Available", "NoPods", 0, "30m", until)
                .drop(labels -> true, "37m", "37m30s")
                .drop(
                    labels -> labels.containsKey("version") && labels.containsKey("name"),
                    "0s",
                    "2h")
                .drop(labels -> until.equals("39m"), "39m", "42m"),
            "--exceptions",
            exceptions);
    assertEquals(verdict, run.verdict("co-available", "dns"));
    String report =
        Run.of("check", folder.resolve("metrics.json"), "--exceptions", exceptions).out();
    assertTrue(report.contains(text), report);
  }

  @Test
  void theSamplesAroundASingleOneShowThatItIsShortEnough() {
    Path exceptions = write("exceptions.yaml", BRIEF_OUTAGES);
    assertEquals(
        "excepted",
        check(
                FakeMetrics.upgrade().condition("dns", "Available", "NoPods", 0, "30m", "30m30s"),
                "--exceptions",
                exceptions)
            .verdict("co-available", "dns"));
  }

  @Test
  void aCounterThatFirstAppearsAfterMissedScrapesShowsAChange() {
    FakeMetrics metrics =
        FakeMetrics.upgrade()
            .set(TRANSITIONS, "name=dns condition=Available", 2, "32m", "2h")
            .drop(labels -> true, "30m", "32m");
    assertEquals("fail", check(metrics).verdict("co-available", "dns"));
  }

  @Test
  void anExportWithoutAvailableIsNoPass() {
    Run run =
        check(
            FakeMetrics.upgrade()
                .drop(
                    labels ->
                        labels.containsKey("name")
                            && !"Progressing".equals(labels.get("condition")),
                    "0s",
                    "2h"));
    assertEquals(3, run.exit());
    assertTrue(run.out().contains("Available for at most half"), run.out());
  }

  @Test
  void aSeriesThatVanishesIsNamed() {
    Run run =
        check(
            FakeMetrics.upgrade()
                .drop(
                    labels ->
                        "etcd".equals(labels.get("name"))
                            && "Degraded".equals(labels.get("condition")),
                    "20m",
                    "58m"));
    assertTrue(run.out().contains("no series of etcd's Degraded for 3"), run.out());
  }

  @Test
  void explainTakesEachJobsLastSampleForThePresent() {
    FakeMetrics metrics =
        FakeMetrics.upgrade()
            .condition("etcd", "Available", "NoQuorum", 0, "110m", "2h")
            .set(
                "ALERTS",
                "alertname=KubeAPIDown alertstate=firing severity=critical",
                1,
                "110m",
                "2h")
            .set("mco_machine_count", "pool=worker", 3, "9s", "2h");
    String text = Run.of("explain", write("metrics.json", metrics.json())).out();
    assertTrue(
        text.contains("etcd is unavailable") && text.contains("KubeAPIDown is firing"), text);
  }

  @Test
  void ocsLineOnTheContainerIsSkipped() {
    assertEquals(
        1,
        Run.check(
                write(
                    "metrics.json",
                    "Defaulted container \"prometheus\" out of: prometheus, thanos-sidecar\n"
                        + outage().json()))
            .exit());
  }

  @Test
  void aMissingScrapeIsUnknown() {
    assertEquals(
        "unknown",
        check(FakeMetrics.upgrade().drop(labels -> true, "30m", "30m30s"))
            .verdict("co-available", "dns"));
  }

  @Test
  void aNewReasonOrPodContinuesTheSameHistory() {
    FakeMetrics metrics =
        FakeMetrics.upgrade()
            .condition("dns", "Available", "Other", 1, "30m", "40m")
            .drop(
                labels ->
                    "Degraded".equals(labels.get("condition")) && "dns".equals(labels.get("name")),
                "15m",
                "2h")
            .set(
                FakeMetrics.CONDITIONS,
                "name=dns condition=Degraded reason=AsExpected pod=cvo-2",
                0,
                "15m",
                "2h");
    Run run = check(metrics);
    assertEquals(
        "pass pass",
        run.verdict("co-available", "dns") + " " + run.verdict("co-not-degraded", "dns"));
  }

  @Test
  void aConditionWithNoSeriesOfAnOperatorThatIsNotUpIsUnknownStatus() {
    FakeMetrics metrics =
        FakeMetrics.upgrade()
            .drop(
                labels ->
                    "dns".equals(labels.get("name")) && "Available".equals(labels.get("condition")),
                "30m",
                "35m")
            .set("cluster_operator_up", "name=dns version=4.20.1", 0, "30m", "35m");
    assertEquals(
        "10:30:00-10:34:30",
        Run.timeline(write("metrics.json", metrics.json())).spans("dns", "Available=Unknown"));
  }

  @ParameterizedTest
  @CsvSource({
    "4, 4, pass",
    "4, 5, unknown",
    "4, 6, fail",
    "0, 2, fail",
    "6, 1, unknown",
    "6, 2, fail"
  })
  void theCountOfTransitionsShowsWhatFellBetweenTwoScrapes(int before, int after, String verdict) {
    FakeMetrics counts =
        new FakeMetrics()
            .set(
                TRANSITIONS,
                "name=dns condition=Available",
                before,
                "0s",
                before == 0 ? "0s" : "30m")
            .set(TRANSITIONS, "name=dns condition=Available", after, "30m", "2h");
    Run run = check(FakeMetrics.upgrade(), write("counts.json", counts.json()));
    assertEquals(verdict, run.verdict("co-available", "dns"));
    assertEquals(
        verdict.equals("fail"),
        run.out().contains("between two samples, so it lasted less than 30s"));
  }

  @Test
  void aMonitorsExactTimesWinOverSamplesOfTheSameOutage() {
    FakeMonitor monitor =
        FakeMonitor.upgrade().abnormalSpan("dns", "Available=False", "NoPods", "29m40s", "32m10s");
    assertEquals(
        check(monitor).result("co-available", "dns").get("violations"),
        check(monitor, write("metrics.json", outage().json()))
            .result("co-available", "dns")
            .get("violations"));
  }

  @Test
  void samplesAddAnOutageThatAMonitorOnlyAssumedAway() {
    assertEquals(
        "fail",
        check(FakeMonitor.upgrade(), write("metrics.json", outage().json()))
            .verdict("co-available", "dns"));
  }

  @Test
  void anOutageThatOnlySamplesShowKeepsItsBoundsBesideOtherEvidence() {
    assertTrue(
        check(FakeMonitor.upgrade(), write("metrics.json", outage().json()))
            .out()
            .contains("it lasted between 2m and 3m"));
    FakeMetrics overlapping =
        FakeMetrics.upgrade()
            .set(
                FakeMetrics.CONDITIONS,
                "name=dns condition=Available reason=NoPods pod=new",
                0,
                "30m",
                "32m30s")
            .drop(
                labels -> labels.containsKey("version") && labels.containsKey("name"), "0s", "2h");
    assertTrue(check(overlapping).out().contains("it lasted between 2m and 3m"));
  }

  @Test
  void explainHasTheWholeOfEachRollout() {
    FakeMetrics metrics =
        FakeMetrics.upgrade()
            .condition("dns", "Progressing", "Rolling", 1, "45m", "50m")
            .set("mco_machine_count", "pool=worker", 2, "0s", "2h")
            .set("mco_updated_machine_count", "pool=worker", 2, "0s", "2h")
            .set("mco_updated_machine_count", "pool=worker", 0, "50m", "55m")
            .set("mco_updated_machine_count", "pool=worker", 1, "55m", "60m");
    String text = Run.of("explain", write("metrics.json", metrics.json())).out();
    assertTrue(text.contains("9m30s") && !text.contains("no end on record"), text);
  }

  @Test
  void anUpgradeIsFoundFromConditionsAlone() {
    FakeMetrics metrics =
        FakeMetrics.upgrade()
            .drop(labels -> labels.containsKey("type"), "0s", "2h")
            .condition("version", "Progressing", "", 0, "0s", "2h")
            .condition("version", "Progressing", "", 1, "10m", "70m")
            .drop(labels -> true, "12m", "13m");
    Run run = check(metrics);
    assertEquals("1 Completed", run.fact("upgradeCount") + " " + run.fact("upgradeResult"));
  }

  @Test
  void aPoolWithADegradedMachineFails() {
    FakeMetrics metrics =
        FakeMetrics.upgrade()
            .set("mco_machine_count", "pool=worker", 3, "0s", "2h")
            .set("mco_updated_machine_count", "pool=worker", 2, "0s", "2h")
            .set("mco_degraded_machine_count", "pool=worker", 1, "0s", "2h");
    assertEquals("fail", check(metrics).verdict("pool-not-degraded", "worker"));
  }

  @Test
  void alertsAreKnownOnlyWhileWatchdogIsOnRecord() {
    FakeMetrics metrics = FakeMetrics.upgrade();
    assertEquals(
        "pass", check(metrics, "--rules", "cluster").verdict("no-critical-alert", "(others)"));
    assertEquals(
        "unknown",
        check(
                FakeMetrics.upgrade().drop(labels -> labels.containsKey("alertname"), "20m", "25m"),
                "--rules",
                "cluster")
            .verdict("no-critical-alert", "(others)"));
    metrics
        .set(
            "ALERTS",
            "alertname=etcdNoLeader alertstate=firing severity=critical namespace=openshift-etcd"
                + " pod=etcd-0",
            1,
            "20m",
            "22m")
        .set(
            "ALERTS",
            "alertname=etcdNoLeader alertstate=firing severity=critical namespace=openshift-etcd"
                + " pod=etcd-0",
            1,
            "60m",
            "60m30s");
    assertEquals(
        2,
        check(metrics, "--rules", "cluster")
            .result("no-critical-alert", "etcdNoLeader:etcd-0")
            .get("violations")
            .size());
  }

  @Test
  void aCountThatGrewOverMissedScrapesShowsAChange() {
    FakeMetrics metrics =
        FakeMetrics.upgrade()
            .set(TRANSITIONS, "name=dns condition=Available", 4, "0s", "30m")
            .set(TRANSITIONS, "name=dns condition=Available", 6, "30m", "2h")
            .drop(labels -> true, "30m", "32m");
    assertEquals("fail", check(metrics).verdict("co-available", "dns"));
  }

  @Test
  void jobsThatAreScrapedAtDifferentMomentsLeaveNoGap() {
    FakeMetrics metrics =
        FakeMetrics.upgrade()
            .drop(labels -> labels.containsKey("alertname"), "0s", "2h")
            .set("ALERTS", "alertname=Watchdog alertstate=firing severity=none", 1, "11s", "2h")
            .set("mco_machine_count", "pool=worker", 3, "7s", "2h");
    Run run = check(metrics, "--rules", "default", "--rules", "cluster");
    assertEquals(
        "pass pass",
        run.verdict("co-available", "dns") + " " + run.verdict("no-critical-alert", "(others)"));
  }

  @ParameterizedTest
  @CsvSource({"20m, 0", "65m, 3"})
  void aLongGapIsNamedAndStopsAPassIfItHidesMostOfTheUpgrade(String until, int exit) {
    Run run = check(FakeMetrics.upgrade().drop(labels -> true, "12m", until));
    assertEquals(exit, run.exit());
    assertTrue(run.out().contains("no sample of the operators for"), run.out());
  }

  @Test
  void aSampledAlertHasTheBoundsOfItsLength() {
    Run run =
        check(
            FakeMetrics.upgrade()
                .set(
                    "ALERTS",
                    "alertname=KubeAPIDown alertstate=firing severity=critical",
                    1,
                    "20m",
                    "25m"),
            "--rules",
            "cluster");
    assertTrue(run.out().contains("it lasted between 4m30s and 5m30s"), run.out());
  }

  @Test
  void aPartialOrEmptyAnswerNeverPasses() {
    assertEquals(
        3,
        Run.check(
                write(
                    "partial.json",
                    FakeMetrics.upgrade()
                        .json()
                        .replace("]}}\n", "]},\"warnings\":[\"partial response\"]}")))
            .exit());
    Run empty = check(new FakeMetrics());
    assertEquals(3, empty.exit());
    assertTrue(empty.out().contains("matched no series"), empty.out());
  }

  @Test
  void badSamplesNeverPass() {
    String text = FakeMetrics.upgrade().openMetrics(",");
    assertEquals(2, Run.check(write("cut.txt", text.replace("# EOF\n", ""))).exit());
    assertEquals(2, Run.check(write("bad.txt", text.replaceFirst(" 1 ", " one "))).exit());
    assertEquals(
        2,
        Run.check(
                write(
                    "bad.json",
                    FakeMetrics.upgrade().json().replaceFirst("\\[1772\\d+,", "[\"soon\",")))
            .exit());
    assertEquals(3, Run.check(write("scrape.txt", text.replaceAll(" \\d+\\.000", ""))).exit());
    assertEquals(
        3,
        check(
                FakeMetrics.upgrade(),
                write(
                    "error.json",
                    "{\"status\":\"error\",\"errorType\":\"timeout\",\"error\":\"query timed"
                        + " out\"}"))
            .exit());
    assertEquals(
        3,
        check(
                FakeMetrics.upgrade(),
                write("summed.json", outage().json().replaceAll("\"__name__\":\"\\w+\",", "")))
            .exit());
  }
}
