package io.holdfast.explain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExplainTest extends InScratch {
  private Path stuck(String message, String... operators) {
    return write(
        "cluster.yaml",
        Manifests.documents(
            Manifests.clusterVersion("4.21.0", null, "Progressing=True 10s Waiting " + message),
            Manifests.documents(operators)));
  }

  @Test
  void theSamplesRootCauseIsTheDrainError() {
    Run run = Run.explain("samples/must-gather");
    JsonNode cause = run.all("causes").get(0);
    assertEquals(
        List.of("clusteroperator/machine-config", "machineconfigpool/master", "node/master-1"),
        cause.findValuesAsText("subject").stream().distinct().toList());
    assertTrue(cause.at("/nodes/0/message").asText().startsWith("failed to drain node"));
    assertEquals(
        "[\"clusteroperator/machine-config\"]", run.json().at("/operators/behind").toString());
  }

  @Test
  void aFinishedUpgradeListsItsLongestStageFirst() {
    Run run =
        Run.explain(
            write(
                "a.json",
                FakeMonitor.upgrade()
                    .abnormalSpan("dns", "Progressing=True", "", "5m", "7m")
                    .intervals('C')));
    assertEquals("finished", run.json().get("status").asText());
    assertEquals(List.of("1500", "120"), run.json().get("time").findValuesAsText("seconds"));
    assertEquals(5390, run.json().at("/upgrade/seconds").asInt());
  }

  @Test
  void untilLooksAtAnEarlierMoment() {
    Run run =
        Run.explain(
            write("a.json", FakeMonitor.upgrade().intervals('C')),
            "--until",
            FakeMonitor.at("70m"));
    assertEquals("upgrading", run.json().get("status").asText());
    assertEquals("machine-config is rolling out", run.all("causes").get(0).get("summary").asText());
  }

  @Test
  void anOperatorThatTheInputsLackIsStillNamed() {
    assertTrue(
        Run.of("explain", stuck("waiting on dns", Manifests.operator("etcd", "4.21.0")))
            .out()
            .contains("Waiting because dns has not finished, the CVO says"));
  }

  @Test
  void aFaultThatNothingWaitsOnComesLast() {
    Run run =
        Run.explain(
            stuck(
                "waiting on dns",
                Manifests.operator("dns", "4.20.1", "Progressing=True 5m"),
                Manifests.operator("console", "4.21.0", "Degraded=True 6m Bad")));
    assertEquals(
        List.of("dns is rolling out", "console is degraded: Bad"),
        run.json().get("causes").findValuesAsText("summary"));
    assertEquals(List.of("true", "false"), run.json().get("causes").findValuesAsText("blocking"));
  }

  @Test
  void theCvosOwnFailureIsACause() {
    Run run =
        Run.explain(
            write(
                "cv.yaml",
                Manifests.clusterVersion(
                    "4.21.0",
                    null,
                    "Failing=True 5m UpdatePayloadFailed Could not update a role")));
    assertEquals(
        "the CVO cannot apply the release", run.all("causes").get(0).get("summary").asText());
  }

  @Test
  void recordedTextIsEscaped() {
    Path file =
        stuck(
            "waiting on dns",
            Manifests.operator(
                "dns",
                "4.20.1",
                "Degraded=True 5m Bad <b>[x](https://example.test) *y* @z \u202e"));
    String markdown = Run.of("explain", file, "--format", "markdown").out();
    assertTrue(
        markdown.contains("&lt;b&gt;\\[x\\](https:\\//example.test) \\*y\\* \\@z \\\\u202e"),
        markdown);
    assertFalse(Run.of("explain", file).out().contains("\u202e"));
  }

  @Test
  void theExitCodeShowsOnlyWhetherTheInputWasRead() {
    assertEquals(0, Run.of("explain", "samples/must-gather").exit());
    assertEquals(3, Run.of("explain", write("empty.txt", "")).exit());
    assertEquals(2, Run.of("explain", folder.resolve("missing")).exit());
  }

  @Test
  void aTableWithAMachineConfigRowIsExplained() {
    Run run =
        Run.withInput(
            "machine-config 4.21.0 True False True 5m broken\n".getBytes(UTF_8), "explain", "-");
    assertTrue(run.exit() == 0 && run.out().contains("machine-config is degraded"), run.out());
  }
}
