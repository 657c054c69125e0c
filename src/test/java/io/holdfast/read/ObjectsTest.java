package io.holdfast.read;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ObjectsTest extends InScratch {
  private static final String DNS =
      Manifests.operator("dns", "4.21.0", "Degraded=True 70m Broken no pods");
  private static final String MCO =
      Manifests.operator("machine-config", "4.20.1", "Progressing=True 60m");
  private static final String VERSION = Manifests.clusterVersion("4.21.0", "90m");

  private static String json(String yaml) throws IOException {
    return new YAMLMapper().readTree(yaml).toPrettyString();
  }

  static Stream<String> shapes() throws IOException {
    String typed =
        Manifests.list(DNS, MCO)
            .replace("  kind: ClusterOperator\n", "")
            .replace("kind: List", "kind: ClusterOperatorList");
    return Stream.of(
        "# a comment\n---\n" + Manifests.documents(VERSION, MCO, DNS),
        Manifests.list(DNS, MCO, VERSION).replace("'True'", "True").replace("\n", "\r\n"),
        Manifests.list(DNS, MCO, VERSION)
            .replaceFirst("status: 'False'", "status: &no 'False'")
            .replace("status: 'False'", "status: *no"),
        Manifests.list("kind: Pod\nstatus: {conditions: [{type: Odd}]}\n", DNS, MCO, VERSION),
        Manifests.documents(typed, VERSION),
        json(typed) + json(VERSION),
        json(Manifests.list(DNS, MCO, VERSION)),
        json(DNS) + "\n" + json(MCO) + "\n" + json(VERSION));
  }

  @ParameterizedTest(name = "shape {index}")
  @MethodSource("shapes")
  void everySerializationGivesTheSameVerdicts(String text) {
    Run expected =
        Run.check(write("dns.yaml", DNS), write("mco.yaml", MCO), write("cv.yaml", VERSION));
    assertEquals("no pods", expected.violation("co-not-degraded", "dns").get("message").asText());
    Run run = Run.check(write("objects", text));
    assertEquals("", run.err());
    assertEquals(expected.resultSummaries(), run.resultSummaries());
    assertEquals(
        expected.resultSummaries(),
        Run.check(write("utf16", text.getBytes(StandardCharsets.UTF_16))).resultSummaries());
  }

  @Test
  void aVersionStaysText() {
    assertEquals(
        "4.10",
        Run.check(write("cv.yaml", Manifests.clusterVersion("4.10", "90m"))).fact("release"));
  }

  @Test
  void infrastructureGivesTopologyAndPlatform() {
    String infrastructure =
"""
kind: Infrastructure
status:
  controlPlaneTopology: SingleReplica
  platformStatus: {type: BareMetal}
""";
    Run run = Run.check(write("all.yaml", Manifests.documents(DNS, VERSION, infrastructure)));
    assertEquals(
        List.of("SingleReplica", "metal"), List.of(run.fact("topology"), run.fact("platform")));
    assertEquals("skipped", run.verdict("co-not-degraded", "dns"));
  }

  @Test
  void twoClusterIdsAreRefused() {
    Run run =
        Run.check(
            write("a.yaml", VERSION + "spec: {clusterID: a}\n"),
            write("b.yaml", VERSION + "spec: {clusterID: b}\n"));
    assertEquals(2, run.exit());
    assertTrue(run.err().contains("a.yaml") && run.err().contains("b.yaml"), run.err());
  }

  @Test
  void anOperatorWithNoConditionsIsNotAvailable() {
    Run run =
        Run.check(
            write(
                "co.yaml",
                "kind: ClusterOperator\nmetadata: {name: dns}\nstatus: {extension: null}\n"));
    assertEquals(
        "Available=Absent", run.violation("co-healthy-at-capture", "dns").get("state").asText());
  }

  @Test
  void theOrderOfAListDoesNotChangeTheTopology() {
    String infrastructure =
        """
        apiVersion: v1
        kind: Infrastructure
        metadata: {name: cluster}
        status: {controlPlaneTopology: HighlyAvailable}
        """;
    String event =
        """
        apiVersion: v1
        kind: Event
        involvedObject: {kind: Node, name: n}
        reason: Drain
        firstTimestamp: '2026-03-01T10:45:00Z'
        """;
    Path ofCi = write("z-cluster-data.json", "{\"Release\": \"4.21\", \"Topology\": \"single\"}");
    for (String list :
        List.of(Manifests.list(infrastructure, event), Manifests.list(event, infrastructure))) {
      assertEquals("HighlyAvailable", Run.check(ofCi, write("all.yaml", list)).fact("topology"));
    }
    assertEquals(
        2,
        Run.of(
                "check",
                write(
                    "all.yaml",
                    Manifests.list(
                        infrastructure,
                        infrastructure.replace("HighlyAvailable", "SingleReplica"))))
            .exit());
  }

  @ParameterizedTest
  @CsvSource({"old, None", "new, Updating"})
  void aLayeredNodeUpdatesForANewImage(String desired, String update) {
    String notes =
        Stream.of(
                "currentConfig: c",
                "desiredConfig: c",
                "currentImage: old",
                "desiredImage: " + desired)
            .map(note -> "machineconfiguration.openshift.io/" + note)
            .collect(Collectors.joining(", "));
    String node =
        Manifests.object("Node", "w", List.of("Ready=True old"))
            .replace("metadata:\n", "metadata:\n  annotations: {" + notes + "}\n");
    assertEquals(
        update,
        Run.timeline(write("node.yaml", node)).changes("w", "update").get(0).get("value").asText());
  }
}
