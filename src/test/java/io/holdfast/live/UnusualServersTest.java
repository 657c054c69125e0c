package io.holdfast.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a current and healthy API server never does, from a stand-in on loopback. */
class UnusualServersTest extends InScratch {
  private static final String WIDGETS = "/apis/example.test/v1/widgets";
  private static final String STALLS = "stalls";

  /** The body for each path. A watch has the path of its list, and then "?watch". */
  private final Map<String, String> answers =
      new ConcurrentHashMap<>(
          Map.of(
              "/api",
              "{'kind':'APIVersions','versions':[]}",
              "/apis",
              "{'kind':'APIGroupList','groups':[{'name':'down.test','versions':[{'groupVersion':'down.test/v1','version':'v1'}]},{'name':'example.test','versions':[{'groupVersion':'example.test/v1','version':'v1'}]}]}",
              "/apis/example.test/v1",
              "{'resources':[{'name':'widgets','kind':'Widget','namespaced':true,'shortNames':['wd'],'verbs':['list','watch']}]}",
              WIDGETS,
              "{'metadata':{'resourceVersion':'5'},'items':[{'metadata':{'name':'a','namespace':'app','uid':'1','resourceVersion':'4'},'status':{'conditions':[{'type':'Ready','status':'True'}]}}]}",
              WIDGETS + "?watch",
              ""));

  private HttpServer server;
  private Path kubeconfig;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
    kubeconfig =
        write(
            "kubeconfig",
            "current-context: a\ncontexts: [{name: a, context: {cluster: a}}]\nclusters: [{name: a, cluster: {server: 'http://127.0.0.1:%s'}}]"
                .formatted(server.getAddress().getPort()));
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    String body =
        answers.get(
            exchange.getRequestURI().getPath()
                + (exchange.getRequestURI().toString().contains("watch=true") ? "?watch" : ""));
    exchange.sendResponseHeaders(
        body == null || !exchange.getRequestMethod().equals("GET") ? 503 : 200, 0);
    if (!STALLS.equals(body)) {
      exchange
          .getResponseBody()
          .write(Objects.toString(body, "").replace('\'', '"').getBytes(UTF_8));
      exchange.close();
    }
  }

  private Run watch(Object... more) {
    return RunningWatch.inProcess(
        "watch",
        "--kubeconfig",
        kubeconfig,
        "--kind",
        "wd",
        "--assert",
        "Ready=True",
        List.of(more),
        "--",
        "true");
  }

  @Test
  void anOldServerIsDiscoveredGroupByGroup() {
    assertEquals(0, watch().exit());
  }

  @Test
  void aWatchThatStaysSilentNeverPasses() {
    answers.put(WIDGETS + "?watch", STALLS);
    // Warms up the client, so that the short timeout below is enough for all else.
    assertEquals(
        0, RunningWatch.inProcess("check", "--cluster-now", "--kubeconfig", kubeconfig).exit());
    Run run = watch("--timeout", "3s");
    assertTrue(
        run.exit() == 3 && run.out().contains("widgets.example.test is incomplete"),
        run.toString());
  }

  @Test
  void aServerThatIgnoresTheRevisionOfAListLeavesAGap() throws Exception {
    RunningWatch watch = RunningWatch.start(folder, kubeconfig, "--assert", "Ready=True");
    answers.compute(WIDGETS, (path, list) -> list.replace("'5'", "'9'"));
    answers.put(WIDGETS + "?watch", "{'type':'ERROR','object':{'code':410}}");
    watch.awaitLine("no longer had the changes");
    assertEquals(3, watch.finish().exit());
  }

  @Test
  void aClusterThatWasSetBackLeavesAGap() throws Exception {
    RunningWatch watch = RunningWatch.start(folder, kubeconfig, "--assert", "Ready=True");
    answers.compute(WIDGETS, (path, list) -> list.replace("'5'", "'4'"));
    assertTrue(watch.finish().json().get("detail").asText().contains("set back"));
  }

  @Test
  void aWebServerIsNoCluster() {
    answers.put("/api", "<html>");
    Run run = watch();
    assertTrue(run.exit() == 2 && run.err().contains("no Kubernetes API server"), run.toString());
  }

  @Test
  void aFileThatIsNoSavedWatchIsNotReplaced() throws IOException {
    assertEquals(2, watch("--save", kubeconfig).exit());
    assertTrue(Files.readString(kubeconfig).startsWith("current-context"));
    for (int i = 0; i < 2; i++) {
      assertEquals(0, watch("--save", folder.resolve("run.jsonl")).exit());
    }
  }

  @Test
  void aCommandThatCannotBeRunIsBadUsage() {
    Run run =
        RunningWatch.inProcess(
            "watch", "--kubeconfig", kubeconfig, "--", folder.resolve("missing"));
    assertTrue(run.exit() == 2 && run.err().contains("missing: no such program"), run.toString());
  }
}
