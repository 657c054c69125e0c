package io.holdfast.live;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** A base class for tests that share one real API server, which serves the kind Widget. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OnLocalCluster extends InScratch {
  LocalCluster cluster;
  LocalCluster.Server server;
  Path admin;
  private int namespaces;

  @BeforeAll
  void startCluster(@TempDir Path files) throws Exception {
    cluster = new LocalCluster(files);
    server = cluster.first;
    server.start();
    server.addKind("Widget", "example.test", "Namespaced");
    admin = server.adminKubeconfig();
  }

  @AfterAll
  void stopCluster() {
    cluster.close();
  }

  /** A new namespace with the ready Widget "a". */
  String namespaceWithWidget() throws IOException, InterruptedException {
    namespaces++;
    String name = "test-" + namespaces;
    server.addNamespace(name);
    server.widget(name, "a", "True");
    return name;
  }

  /** Watches that the Widgets of a namespace stay ready. */
  RunningWatch watchWidgets(Path kubeconfig, String namespace, Object... more) throws Exception {
    return RunningWatch.start(
        folder,
        kubeconfig,
        "--kind",
        "widgets",
        "-n",
        namespace,
        "--assert",
        "Ready=True",
        List.of(more));
  }

  static void assertExit(int expected, Run run) {
    assertEquals(expected, run.exit(), run.err() + run.out());
  }

  static String detail(Run run) {
    return run.json().path("detail").asText();
  }
}
