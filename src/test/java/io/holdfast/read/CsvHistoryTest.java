package io.holdfast.read;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.holdfast.testing.Dump;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Olm;
import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvHistoryTest extends InScratch {
  private static final String NAME = "packageserver";

  private static String loop(int rounds) {
    return Olm.csv(
        Olm.loop(IntStream.rangeClosed(1, rounds).mapToObj(i -> i + "m").toArray(String[]::new)));
  }

  private static String copy(String csv, String namespace, String mark) {
    return csv.replace(
        "  namespace: " + Olm.NAMESPACE,
        "  namespace: " + namespace + "\n" + mark.replace("HOME", Olm.NAMESPACE));
  }

  private static JsonNode loopOf(Run run) {
    return run.violation("csv-no-hot-loop", NAME).get("loop");
  }

  @Test
  void aHistoryAtItsCapHasAnUnknownStart() {
    Run run = Run.check(write("csv.yaml", loop(12)));
    assertEquals("7 true", loopOf(run).get("count") + " " + loopOf(run).get("atLeast"));
    String quiet =
        Olm.csv(
            Olm.loop("1s")
                + ", 1m InstallReady, 1m Installing, 1m Succeeded, 2m Pending"
                    .repeat(6)
                    .replaceAll("\\dm", "9m")
                + ", 9m Failed, 9m Succeeded");
    assertEquals(
        "unknown",
        Run.check(
                write("csv.yaml", quiet),
                write("cv.yaml", Manifests.clusterVersion("4.21.0", "90m")))
            .verdict("csv-no-hot-loop", NAME));
  }

  @Test
  void overlappingHistoriesJoinInFilesAndInAStream() {
    List<String> versions = Stream.of(2, 6, 10, 12).map(CsvHistoryTest::loop).toList();
    Run files =
        Run.check(
            IntStream.range(0, 4)
                .mapToObj(i -> write((4 - i) + ".yaml", versions.get(i)))
                .toList());
    Run stream = Run.check(write("watch.yaml", String.join("---\n", versions)));
    Stream.of(files, stream)
        .forEach(
            run ->
                assertEquals(
                    "12 false", loopOf(run).get("count") + " " + loopOf(run).get("atLeast")));
  }

  @Test
  void historiesThatShareNothingLeaveAGap() {
    assertEquals(
        2,
        Run.timeline(write("a.yaml", loop(2)), write("b.yaml", loop(30)))
            .spans(NAME, "phase=Failed")
            .replaceAll("10:(2[4-9]|30)\\S*", "")
            .strip()
            .split(" ", -1)
            .length);
    assertTrue(Run.timeline(folder).spans(NAME, "phase=Pending").contains("10:02:00-10:02:00"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "  labels:\n    olm.copiedFrom: HOME",
        "  annotations:\n    olm.operatorNamespace: HOME"
      })
  void copiesCountOnceAndOnlyWithoutTheOriginal(String mark) {
    String healthy = Olm.csv(Olm.INSTALL);
    String id = "clusterserviceversion/" + Olm.NAMESPACE + "/" + NAME;
    Run copies =
        Run.check(
            write(
                "a.yaml", Manifests.documents(copy(loop(3), "a", mark), copy(loop(3), "b", mark))));
    assertEquals(id, copies.subjects("fail"));
    assertEquals(3, loopOf(copies).get("count").asInt());
    assertEquals(
        0,
        Run.check(
                write(
                    "a.yaml",
                    Manifests.list(copy(loop(3), "a", mark), healthy, copy(loop(3), "z", mark))))
            .exit());
  }

  @Test
  void insightsNamesThePackageAndJoinsTheRealCsv() throws IOException {
    String real = loop(3).replace("name: packageserver", "name: widget-operator.v1.0.0");
    String listed =
        "[{\"name\": \"widgets."
            + Olm.NAMESPACE
            + "\", \"version\": \"v1.0.0\", \"csv_conditions\": "
            + new YAMLMapper().readTree(real).at("/status/conditions")
            + "}]";
    Path insights = write("config/olm_operators.json", listed);
    assertEquals(
        "clusterserviceversion/" + Olm.NAMESPACE + "/widgets.v1.0.0",
        Run.check(insights).subjects("fail"));
    assertEquals(
        "clusterserviceversion/" + Olm.NAMESPACE + "/widget-operator.v1.0.0",
        Run.check(insights, write("csv.yaml", real)).subjects("fail"));
  }

  private static Dump events(int count) {
    Dump dump = new Dump();
    List.of("AllRequirementsMet", "InstallComponentFailed", "NeedsReinstall")
        .forEach(
            reason ->
                dump.event(
                    reason,
                    "ClusterServiceVersion",
                    NAME + ", namespace: " + Olm.NAMESPACE,
                    "it is invalid",
                    count,
                    "20m",
                    "40m"));
    return dump;
  }

  @Test
  void countedEventsShowALoopThatTheHistoryHasDropped() {
    Run run = Run.check(events(41).writeTo(folder));
    assertEquals("it is invalid", run.violation("csv-no-hot-loop", NAME).get("message").asText());
    assertEquals("fail", run.verdict("csv-no-hot-loop", NAME));
    assertEquals("unknown", Run.check(events(2).writeTo(folder)).verdict("csv-no-hot-loop", NAME));
  }

  @Test
  void theHistoryOverrulesAnEventWhoseWriteFailed() {
    Dump dump =
        events(1)
            .file(
                "namespaces/"
                    + Olm.NAMESPACE
                    + "/operators.coreos.com/clusterserviceversions/packageserver.yaml",
                Olm.csv(Olm.INSTALL));
    assertEquals("", Run.timeline(dump.writeTo(folder)).spans(NAME, "phase=Failed"));
  }

  private static String phases(Path events, String csv) {
    return Run.timeline(events).changes(csv, "phase").stream()
        .filter(change -> change.get("basis").asText().equals("observed"))
        .map(change -> change.get("value").asText())
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          NeedsReinstall | installing: deployment changed old hash=a, new hash=b | InstallReady
          NeedsReinstall | installing: deployment has no spec hash, update it | InstallReady
          NeedsReinstall | installing: unexpected annotation on deployment | InstallReady
          NeedsReinstall | installing: waiting for deployment a to become ready | Pending
          NeedsReinstall | calculated deployment install is bad | Pending
          InstallWaiting | installing: deployment changed old hash=a, new hash=b | InstallReady
          InstallWaiting | installing: deployment has no spec hash, update it | InstallReady
          InstallWaiting | installing: no annotations found on deployment | InstallReady
          InstallWaiting | installing: waiting for deployment a to become ready | ''
          """)
  void aChangedDeploymentLeadsBackToInstallReady(String reason, String message, String phase) {
    String csv = NAME + ", namespace: " + Olm.NAMESPACE;
    Dump dump = new Dump().event(reason, "ClusterServiceVersion", csv, message, 1, "20m", "20m");
    assertEquals(phase, phases(dump.writeTo(folder), NAME));
  }

  @Test
  void eventsShowBothWaysBackToInstallReady() {
    Path events = Shared.path("cases/upstream/csv-events-back-to-installready.json");
    assertEquals(
        "Succeeded Failed InstallReady Installing InstallReady Installing Succeeded",
        phases(events, "demo.v1.0.0"));
  }

  @Test
  void anEntryWithNoTimeIsDamage() {
    Run run = Run.check(write("csv.yaml", loop(1).replaceFirst("lastUpdateTime: '[^']*', ", "")));
    assertEquals(2, run.exit());
    assertTrue(run.err().contains("csv.yaml:7: an entry"), run.err());
  }
}
