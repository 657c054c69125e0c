package io.holdfast.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import io.holdfast.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JobFolderTest extends InScratch {
  private static final String JUNIT = "job/artifacts/e2e/openshift-e2e-test/artifacts/junit/";
  private static final String CLUSTER_DATA =
      "{\"Release\":\"4.21\",\"FromRelease\":\"4.20\",\"Platform\":\"gcp\",\"Topology\":\"ha\"}";

  private final FakeMonitor upgrade =
      FakeMonitor.upgrade()
          .abnormalSpan("dns", "Progressing=True", "Moving", "70m400ms", "70m14s900ms");
  private final FakeMonitor conformance =
      FakeMonitor.monitored("110m", "200m")
          .abnormalSpan("console", "Available=False", "Gone", "150m", "151m");

  @BeforeEach
  void writeJob() {
    write(JUNIT + "e2e-events_20260301-100000.json", upgrade.intervals('C'));
    write(JUNIT + "events_used_for_junits_20260301-100001.json", upgrade.intervals('C'));
    write(JUNIT + "e2e-timelines_everything_20260301-100000.json", upgrade.spansOnly());
    write(JUNIT + "e2e-timelines_spyglass_20260301-115000.json", conformance.spansOnly());
    write(JUNIT + "cluster-data_20260301-100000.json", CLUSTER_DATA);
    write(
        JUNIT + "e2e-monitor-tests__20260301-100000.xml",
        "<testsuite>\n" + upgrade.textLines() + "</testsuite>");
    write("job/build-log.txt", upgrade.buildLog() + conformance.buildLog());
    write(
        "job/artifacts/e2e/openshift-e2e-test/build-log.txt",
        Scratch.gzip((upgrade.buildLog() + conformance.buildLog()).getBytes(UTF_8)));
    write(
        "job/artifacts/e2e/gather-extra/artifacts/clusteroperators.json",
        Manifests.list(Manifests.operator("dns", "4.21.0", "Progressing=False 70m14s")));
    write(
        "job/artifacts/e2e/gather-extra/artifacts/routes.json", "{\"items\":[{\"kind\":\"Route\",");
    write(
        "job/artifacts/e2e/gather-extra/artifacts/secrets.json",
        Manifests.operator("hidden", "1", "Available=False 1m"));
    write("job/finished.json", "");
  }

  private Run checkJob(Object... more) {
    return Run.check(folder.resolve("job"), List.of(more));
  }

  @Test
  void eachChangeCountsOnceFromTheBestSource() {
    Run run = checkJob();
    assertEquals("clusteroperator/console clusteroperator/dns", run.subjects("fail"));
    assertEquals(
        2,
        run.json().get("results").findValues("from").stream()
            .filter(from -> !from.asText().endsWith("10:00:10Z"))
            .count());
    assertTrue(
        run.violation("co-quiet-during-mco", "dns")
            .at("/source/path")
            .asText()
            .contains("e2e-events_"));
    assertTrue(
        run.violation("co-available", "console").at("/source/path").asText().contains("build-log"));
    assertEquals(
        List.of("monitored", "upgrade", "monitored"),
        run.json().get("windows").findValuesAsText("name"));
    assertEquals(
        List.of("gcp", "HighlyAvailable", "Minor", "Completed"),
        Stream.of("platform", "topology", "upgradeKind", "upgradeResult").map(run::fact).toList());
  }

  @Test
  void unrelatedFilesGiveNoWarningAndCopiesAreNotRead() {
    Run run = checkJob();
    assertEquals(List.of(), run.warningCodes());
    assertEquals(7, run.all("inputs").size());
  }

  @Test
  void oneMonitorRunCanBeJudgedAlone() {
    assertEquals("clusteroperator/dns", checkJob("--phase", 1).subjects("fail"));
    assertEquals("clusteroperator/console", checkJob("--phase", 2).subjects("fail"));
    assertEquals(
        "holdfast: --phase 3: the inputs have 2 monitored windows\n", checkJob("--phase", 3).err());
  }

  @Test
  void aRedactedOrEmptyFileIsAWarningAndTheNextBestIsRead() {
    List<String> whole = checkJob().resultSummaries();
    write(
        JUNIT + "e2e-events_20260301-100000.json",
        "This file contained potentially sensitive information and has been removed.\n");
    write("job/artifacts/e2e/gather-extra/artifacts/clusterversion.json", "");
    Run run = checkJob();
    assertEquals(List.of("no-evidence", "redacted"), run.warningCodes());
    assertEquals(whole, run.resultSummaries());
  }

  @Test
  void aCutFileInAFolderNeverPasses() {
    write(JUNIT + "e2e-events_20260301-100000.json", upgrade.intervals('C').substring(0, 900));
    assertEquals(2, checkJob("--subject", "etcd").exit());
  }

  @Test
  void twoJobsOrTwoClustersAreRefused() {
    write("job/prowjob.json", "{\"kind\": \"ProwJob\", \"status\": {\"build_id\": \"1\"}}");
    Path otherJob =
        write("prowjob.json", "{\"kind\": \"ProwJob\", \"status\": {\"build_id\": \"2\"}}");
    Path otherRun =
        write(
            "e2e-events_other.json",
            FakeMonitor.monitored("0s", "99m")
                .abnormalSpan("etcd", "Degraded=True", "X", "5m", "6m")
                .intervals('C'));
    Path nextWeek =
        write(
            "e2e-events_later.json",
            FakeMonitor.monitored("7d", "7d1h")
                .abnormalSpan("etcd", "Degraded=True", "X", "7d5m", "7d6m")
                .intervals('C'));
    for (Path other :
        List.of(
            otherJob, otherRun, nextWeek, write("aws.json", CLUSTER_DATA.replace("gcp", "aws")))) {
      Run run = checkJob(other);
      assertEquals(2, run.exit(), other.toString());
      assertTrue(
          run.err().contains(other.toString())
              && run.err().contains("job/")
              && run.err().contains("fleet"),
          run.err());
    }
  }

  @Test
  void aLinkDoesNotLeadOutOfTheFolder() throws IOException {
    Path outside = write("outside.yaml", Manifests.operator("stranger", "1", "Available=False 1m"));
    Files.createSymbolicLink(folder.resolve("job/link.yaml"), outside);
    assertFalse(checkJob().out().contains("stranger"));
  }
}
