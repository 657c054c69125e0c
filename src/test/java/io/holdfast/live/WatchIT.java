package io.holdfast.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.holdfast.rules.RuleSet;
import io.holdfast.testing.Run;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a watch records, and how it ends, against a real API server. */
class WatchIT extends OnLocalCluster {
  @Test
  void aBlipIsCaughtAndTheSavedFileGivesTheSameReport() throws Exception {
    String namespace = namespaceWithWidget();
    RunningWatch watch = watchWidgets(admin, namespace);
    server.widget(namespace, "a", "False");
    server.widget(namespace, "a", "True");
    Run run = watch.finish();
    assertExit(1, run);
    assertEquals("Ready=False", run.violation("assert-1", "a").get("state").asText());
    assertEquals(
        1,
        run.err().lines().filter(line -> line.contains("Ready=False breaks assert-1")).count(),
        run.err());
    Run again = Run.check(watch.saved, "--assert", "Ready=True");
    assertEquals(List.of(1, run.out()), List.of(again.exit(), again.out()));
  }

  @Test
  void onlyWhatRulesNeedIsSavedAndOnlyWhenItChanges() throws Exception {
    String namespace = namespaceWithWidget();
    RunningWatch watch = watchWidgets(admin, namespace, "--require", "assert-1");
    for (int i = 0; i < 20; i++) {
      server.apply(
          LocalCluster.widgetPath(namespace, "a"),
          "apiVersion: example.test/v1\nkind: Widget\nmetadata: {annotations: {note: private-%s}}\nstatus: {conditions: [{type: Ready, status: 'True'}]}"
              .formatted(i));
    }
    assertExit(0, watch.finish());
    String saved = Files.readString(watch.saved);
    assertFalse(saved.contains("private") || saved.contains("managedFields"), saved);
    assertEquals(1, saved.lines().filter(line -> line.contains("\"modified\"")).count(), saved);
  }

  @Test
  void aDeletedObjectIsJudgedUpToItsDeletion() throws Exception {
    String namespace = namespaceWithWidget();
    server.widget(namespace, "b", "False");
    RunningWatch watch =
        RunningWatch.start(folder, admin, "--kind", "widgets", "-n", namespace, "--fail-fast");
    server.delete(LocalCluster.widgetPath(namespace, "b"));
    server.widget(namespace, "c", "True");
    server.delete(LocalCluster.widgetPath(namespace, "c"));
    Run run = watch.finish();
    assertExit(0, run);
    assertEquals(
        List.of("pass", "skipped", "skipped"),
        Stream.of("a", "b", "c").map(name -> run.verdict("k8s-healthy-at-capture", name)).toList());
    Run strict = Run.check(watch.saved, "--assert", "Ready=True");
    assertEquals(
        List.of("pass", "fail", "pass"),
        Stream.of("a", "b", "c").map(name -> strict.verdict("assert-1", name)).toList());
  }

  @Test
  void labelsAndNamespacesChooseTheObjects() throws Exception {
    String namespace = namespaceWithWidget();
    server.apply(
        LocalCluster.widgetPath(namespace, "b"),
        "{apiVersion: example.test/v1, kind: Widget, metadata: {labels: {app: web}}, status:"
            + " {conditions: [{type: Ready, status: 'False'}]}}");
    List<Object> look =
        List.of(
            "check",
            "--cluster-now",
            "--kubeconfig",
            admin,
            "--format",
            "json",
            "--assert",
            "Ready=True",
            "-n",
            namespace);
    assertEquals("widget/" + namespace + "/b", RunningWatch.inProcess(look).subjects("fail"));
    assertExit(0, RunningWatch.inProcess(look, "-l", "app notin (web)"));
    assertExit(2, RunningWatch.inProcess(look, "-l", "app in web"));
    assertTrue(
        RunningWatch.inProcess(look, "--kind", "widgts").err().contains("did you mean widgets"));
    for (String kind : List.of("secrets", "cm", "Secret")) {
      assertTrue(RunningWatch.inProcess(look, "--kind", kind).err().contains("never read"));
    }
  }

  @Test
  void aKindThatAppearsLateIsFollowedFromItsFirstObject() throws Exception {
    RunningWatch named =
        RunningWatch.start(folder, admin, "--kind", "gadgets.late.test", "--assert", "Ready=True");
    RunningWatch unnamed =
        RunningWatch.start(folder, admin, "-n", "default", "--assert", "Ready=True");
    RunningWatch never =
        RunningWatch.start(
            folder,
            admin,
            "--kind",
            "widgets,gizmos",
            "-n",
            namespaceWithWidget(),
            "--assert",
            "Ready=True");
    server.addKind("Gadget", "late.test", "Namespaced");
    for (String ready : List.of("True", "False", "True")) {
      server.apply(
          "/apis/late.test/v1/namespaces/default/gadgets/g",
          "apiVersion: late.test/v1\nkind: Gadget\nstatus: {conditions: [{type: Ready, status: '"
              + ready
              + "'}]}");
    }
    assertEquals("gadget/default/g", named.finish().subjects("fail"));
    assertEquals("gadget/default/g", unnamed.finish().subjects("fail"));
    Run run = never.finish();
    assertExit(3, run);
    assertTrue(detail(run).contains("gizmos"), detail(run));
  }

  @Test
  void aKindThatIsRemovedLeavesNoGap() throws Exception {
    server.addKind("Relic", "old.test", "Namespaced");
    RunningWatch watch = watchWidgets(admin, namespaceWithWidget(), "--kind", "relics");
    server.delete("/apis/apiextensions.k8s.io/v1/customresourcedefinitions/relics.old.test");
    watch.awaitLine("HTTP 404");
    assertExit(0, watch.finish());
  }

  @Test
  void aFailedCommandIsTheFirstThingInEachReport() throws Exception {
    Path saved = folder.resolve("run.jsonl");
    Path junit = folder.resolve("junit.xml");
    Path page = folder.resolve("page.html");
    Run run =
        RunningWatch.inProcess(
            "watch",
            "--kubeconfig",
            admin,
            "-n",
            namespaceWithWidget(),
            "--save",
            saved,
            "--report",
            junit,
            "--report",
            page,
            "sh",
            "-c",
            "exit 7");
    assertExit(1, run);
    assertTrue(run.out().startsWith("FAIL  the command sh failed with exit code 7\n"), run.out());
    assertTrue(
        Files.readAllLines(junit).get(3).contains("exit code 7")
            || Files.readAllLines(junit).get(2).contains("exit code 7"));
    assertTrue(Files.readString(page).contains("exit code 7"));
    assertEquals(run.out(), Run.of("check", saved).out());
    assertExit(1, Run.of("fleet", saved));
  }

  @Test
  void theCommandsOutputStaysOutOfAJsonReport() throws Exception {
    Run run =
        RunningWatch.inProcess(
            "watch",
            "--kubeconfig",
            admin,
            "-n",
            namespaceWithWidget(),
            "--format",
            "json",
            "--",
            "echo",
            "upgrading");
    assertEquals("pass", run.json().get("verdict").asText());
    assertTrue(run.err().contains("\nupgrading\n"), run.err());
  }

  @Test
  void failFastAndMaxTimeStopTheCommand() throws Exception {
    String namespace = namespaceWithWidget();
    Run late =
        RunningWatch.inProcess(
            "watch",
            "--kubeconfig",
            admin,
            "-n",
            namespace,
            "--max-time",
            "100ms",
            "--",
            "sleep",
            "600");
    assertTrue(
        late.exit() == 1 && late.out().contains("did not finish: --max-time 100ms ran out"),
        late.out());
    assertExit(
        0,
        RunningWatch.inProcess(
            "watch", "--kubeconfig", admin, "-n", namespace, "--max-time", "100ms"));
    RunningWatch watch = watchWidgets(admin, namespace, "--fail-fast");
    server.widget(namespace, "a", "False");
    assertExit(1, watch.awaitEnd());
    assertFalse(watch.commandRuns());
  }

  @Test
  void sigtermStopsTheCommandAndStillGivesAReport() throws Exception {
    RunningWatch watch = RunningWatch.startProcess(folder, admin, "-n", namespaceWithWidget());
    watch.process.toHandle().destroy();
    Run run = watch.awaitEnd();
    assertExit(3, run);
    assertEquals("the command sh did not finish: a signal ended the watch", detail(run));
    assertFalse(watch.commandRuns());
  }

  @Test
  void aKilledRecordersFileIsReadAsFarAsItGoes() throws Exception {
    String namespace = namespaceWithWidget();
    RunningWatch watch = RunningWatch.startProcess(folder, admin, "-n", namespace);
    server.widget(namespace, "a", "False");
    watch.awaitLine("\"False\"");
    watch.process.toHandle().destroyForcibly();
    watch.finish();
    assertExit(1, Run.check(watch.saved, "--assert", "Ready=True"));
    assertExit(3, Run.check(watch.saved, "--assert", "Ready!=Unknown"));
  }

  @Test
  void timesAreOnTheClustersClock() throws Exception {
    ClusterAccess slow =
        new ClusterAccess(
            admin,
            null,
            Map.of(),
            folder,
            Duration.ofMinutes(2),
            InstantSource.offset(InstantSource.system(), Duration.ofHours(-3)),
            System::nanoTime);
    ByteArrayOutputStream recording = new ByteArrayOutputStream();
    Instant before = Instant.now();
    try (Recorder recorder =
        new Recorder(
            slow,
            new WatchRequest(
                new RuleSet(List.of(), List.of()), List.of("widgets"), List.of(), "", List.of()),
            line -> {})) {
      recorder.lookOnce(recording);
    }
    JsonNode start = ApiClient.parseOrMissing(recording.toString(UTF_8));
    assertEquals(3, Math.round(start.get("clockOffsetMillis").asLong() / 3.6e6));
    assertEquals(
        0,
        Duration.between(before, Instant.parse(start.get("at").asText()))
            .dividedBy(Duration.ofMinutes(30)));
  }

  @Test
  void aLostConnectionIsResumedAndMissesNothing() throws Exception {
    String namespace = namespaceWithWidget();
    try (TunnelProxy proxy = new TunnelProxy(server.port)) {
      Path proxied =
          server.kubeconfig(
              "token: " + LocalCluster.ADMIN,
              "certificate-authority: server.crt, proxy-url: '" + proxy.address() + "'");
      RunningWatch broken = watchWidgets(proxied, namespace);
      RunningWatch quiet = watchWidgets(proxied, namespaceWithWidget(), "--require", "assert-1");
      proxy.cut();
      broken.awaitLine("\"lost\"");
      server.widget(namespace, "a", "False");
      server.widget(namespace, "a", "True");
      proxy.restore();
      assertExit(1, broken.finish());
      assertExit(0, quiet.finish());
    }
  }
}
