package io.holdfast;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The facts that are known of three real must-gathers, which are not part of the project. */
class RealDumpsTest extends InScratch {
  private static final Map<String, String> FILES =
      Map.of("gcp", "gcp-4.18.tar.gz", "aws", "aws-4.8.zip", "vsphere", "vsphere-4.8.tar.xz");
  private static final Map<String, Run> TIMELINES = new HashMap<>();

  private static Path dump(String name) {
    return Shared.path("data/cluster/must-gather/" + FILES.get(name));
  }

  private static Run timeline(String name) {
    return TIMELINES.computeIfAbsent(name, key -> Run.timeline(dump(key)));
  }

  /** The observations of one stored type, from the files whose paths match. */
  private static Stream<JsonNode> observations(String name, String type, String path) {
    return timeline(name)
        .json()
        .at("/dossier/evidence")
        .valueStream()
        .filter(file -> file.at("/input/path").asText().matches(path))
        .flatMap(file -> file.get("observations").valueStream())
        .filter(observation -> observation.get("type").asText().equals(type));
  }

  private static Stream<JsonNode> transitions(String name, String path) {
    return observations(name, "Notice", path)
        .filter(
            change ->
                !change.get("channel").asText().equals("IMPLIED")
                    && change.path("previous").asText().matches("True|False|Unknown"));
  }

  /** The timeline of a dump with some of its files left out. */
  private Run without(String name, String path) {
    JsonNode saved = timeline(name).json();
    ((ArrayNode) saved.at("/dossier/evidence"))
        .removeIf(file -> file.at("/input/path").asText().matches(path));
    return Run.timeline(write("saved.json", saved.toString()));
  }

  @ParameterizedTest
  @CsvSource({
    "gcp, 4.18, 2024-10-24T14:45:15Z, 12:58:39, 13:36:58, 33, 6, 137, 13:04:33-14:45:15",
    "aws, 4.8, 2021-08-03T10:13:47Z, 09:14:59, 09:45:28, 31, 6, 104, 09:21:40-10:13:47",
    "vsphere, 4.8, 2021-09-14T10:17:20Z, 09:35:39, 09:58:28, 31, 4, 105, 09:38:51-10:17:20"
  })
  void eachIsAnInstallAndNoUpgrade(
      String name,
      String release,
      String captured,
      String installFrom,
      String installTo,
      long operators,
      long nodes,
      long clauses,
      String atRest) {
    Run run = timeline(name);
    assertEquals(
        List.of(release, captured, "0", "HighlyAvailable"),
        Stream.of("release", "capturedAt", "upgradeCount", "topology").map(run::fact).toList());
    JsonNode install =
        observations(name, "Update", ".*clusterversions.yaml").findFirst().orElseThrow();
    assertTrue(
        install.get("started").asText().contains(installFrom)
            && install.get("ended").asText().contains(installTo));
    Function<String, Long> count =
        kind ->
            run.json().get("changes").findValuesAsText("subject").stream()
                .filter(id -> id.startsWith(kind))
                .distinct()
                .count();
    assertEquals(
        List.of(operators, nodes), List.of(count.apply("clusteroperator/"), count.apply("node/")));
    assertEquals(clauses, transitions(name, ".*events.yaml").count());
    assertTrue(
        run.spans("machine-config", "Progressing=False").endsWith(atRest),
        run.spans("machine-config", "Progressing=False"));
    assertEquals(List.of(), run.warningCodes());
  }

  @ParameterizedTest
  @CsvSource({
    "gcp, authentication, Progressing=True, 14:42:31-14:43:43",
    "gcp, authentication, Progressing=False, 14:43:43-14:45:15",
    "gcp, openshift-apiserver, Available=False, 13:30:23-13:30:28",
    "gcp, kube-apiserver, Progressing=True, 13:48:12-13:58:22 13:59:00-14:08:29 14:10:34-14:20:20"
        + " 14:27:16-14:37:10 14:43:38-14:45:15",
    "gcp, kube-apiserver, Upgradeable=False, 13:46:19-13:46:19",
    "aws, kube-apiserver, Progressing=False, 09:46:06-10:13:47",
    "aws, kube-storage-version-migrator, Upgradeable=Unknown, -10:13:47",
    "vsphere, openshift-apiserver, Progressing=True, 09:58:43-10:01:53",
    "vsphere, kube-apiserver, Progressing=True, 09:59:16-10:10:40",
    "vsphere, openshift-controller-manager, Progressing=True, 09:59:28-10:00:08",
    "vsphere, csi-snapshot-controller, Available=True, 09:38:09-10:17:20",
    "vsphere, kube-storage-version-migrator, Upgradeable=Unknown, -10:17:20"
  })
  void theLastSpansOfEachStateAreKnown(String name, String operator, String state, String spans) {
    assertTrue(
        timeline(name).spans(operator, state).endsWith(spans),
        timeline(name).spans(operator, state));
  }

  @Test
  void etcdIsDegradedTwiceAndItsSixFailedWritesAreIgnored() {
    assertEquals(
        "13:06:26-13:08:01 13:21:48-13:22:18", timeline("gcp").spans("etcd", "Degraded=True"));
    assertTrue(
        timeline("gcp")
            .spans("etcd", "Degraded=False")
            .endsWith("13:08:01-13:21:48 13:22:18-14:45:15"));
  }

  @Test
  void withoutLogsTheSnapshotEndsEtcdsDegradedSpan() {
    assertEquals(
        "13:21:48-13:22:18",
        without("gcp", ".*(\\.log|insights-data.*)").spans("etcd", "Degraded=True"));
  }

  @Test
  void onlyTheLogHasTheMiddleOfARepeatedEvent() {
    assertTrue(
        timeline("gcp")
            .spans("openshift-apiserver", "Progressing=False")
            .contains("13:35:40-13:46:52 13:50:57-13:53:23 13:56:23-"));
    Run events = without("gcp", ".*\\.log");
    assertTrue(
        events
            .spans("openshift-apiserver", "Progressing=False")
            .contains("13:35:40-13:46:52 13:56:23-"));
    assertTrue(
        events
            .spans("openshift-apiserver", "Progressing=True")
            .contains("13:46:52-13:46:52 13:53:23-13:56:23"));
  }

  @Test
  void theLogsHoldAllTheirTransitions() {
    assertEquals(101, transitions("gcp", ".*\\.log").count());
  }

  @ParameterizedTest
  @CsvSource({"130459, 18, 8, 8", "130637, 15, 6, 9"})
  void theNestedInsightsArchivesAreRead(
      String stamp, long blank, long unavailable, long progressing) {
    List<String> states =
        observations("gcp", "Snapshot", ".*" + stamp + ".*/clusteroperator/.*")
            .map(
                snapshot ->
                    snapshot
                        .get("readings")
                        .valueStream()
                        .map(r -> r.get("signal").asText() + "=" + r.at("/state/value").asText())
                        .collect(Collectors.joining(" ")))
            .toList();
    assertEquals(33, states.size());
    assertEquals(
        List.of(blank, unavailable, progressing),
        Stream.of("version=\\S*", "(.* )?Available=False.*", "(.* )?Progressing=True.*")
            .map(shape -> states.stream().filter(state -> state.matches(shape)).count())
            .toList());
  }

  @Test
  void awsIsQuietAfterItsInstallAndItsDoubledLinesCountOnce() {
    List<String> late =
        timeline("aws").all("changes").stream()
            .filter(
                c ->
                    c.get("source").get("path").asText().matches(".*(log|events.yaml)")
                        && c.get("at").asText().compareTo("2021-08-03T09:45:28Z") > 0)
            .map(c -> c.get("subject").asText() + " " + c.get("at").asText())
            .toList();
    assertEquals(List.of("clusteroperator/kube-apiserver 2021-08-03T09:46:06Z"), late);
    Map<String, String> last = new HashMap<>();
    long doubled =
        transitions("aws", ".*\\.log")
            .filter(
                n ->
                    n.at("/state/value")
                        .asText()
                        .equals(
                            last.put(
                                n.at("/source/path").asText() + n.get("signal"),
                                n.at("/state/value").asText())))
            .count();
    assertEquals(11, doubled);
  }

  @Test
  void theOneSecondFlapEndsTrueFromEventsAlone() {
    assertEquals(
        6,
        timeline("vsphere")
            .spans("csi-snapshot-controller", "Available=True")
            .split(" ", -1)
            .length);
    List<JsonNode> changes =
        without("vsphere", ".*(\\.log|clusteroperators.*)")
            .changes("csi-snapshot-controller", "Available");
    assertEquals(
        "True 2021-09-14T09:38:09Z",
        changes.get(changes.size() - 1).get("value").asText()
            + " "
            + changes.get(changes.size() - 1).get("at").asText());
  }

  @Test
  void aCsvThatNeverInstallsFailsOnceDespiteItsCopies() {
    Run run = Run.check(Shared.path("data/cluster/must-gather/vsphere-4.8-csvs.tar.gz"));
    assertEquals(1, run.json().at("/counts/fail").asInt());
    assertEquals(
        "InstallCheckFailed",
        run.violation("csv-healthy-at-capture", "projectrequestlimits.v0.0.1")
            .get("reason")
            .asText());
  }

  @ParameterizedTest
  @CsvSource({"gcp", "aws", "vsphere"})
  void noRolloutAfterTheInstallIsTakenForADisruption(String name) {
    Path saved = write("saved.json", timeline(name).out());
    assertEquals(
        "",
        Run.check(
                saved, "--rules", ruleFile("neverStarts: Progressing=True, while: pod-disruption"))
            .subjects("fail"));
    assertEquals("", Run.check(saved, "--rules", "extended").subjects("fail"));
  }

  @Test
  void aHealthyExtensionPasses() {
    Run run = Run.check(Shared.path("data/more"));
    assertEquals(0, run.exit());
    assertEquals("pass", run.verdict("olmv1-not-stuck", "argocd"));
  }
}
