package io.holdfast.live;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.Run;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Outages that are written through a second API server while the watched one restarts. */
class RestartIT extends OnLocalCluster {
  @BeforeAll
  void startSecondServer() throws Exception {
    cluster.second.start();
    cluster.second.awaitKind("widgets", "example.test");
  }

  @Test
  void anOutageIsCaughtWithItsLengthWhileEtcdHasItsHistory() throws Exception {
    String namespace = namespaceWithWidget();
    String withVisitor = namespaceWithWidget();
    RunningWatch outage = watchWidgets(admin, namespace);
    RunningWatch visitor = watchWidgets(admin, withVisitor);
    RunningWatch quiet = watchWidgets(admin, namespaceWithWidget(), "--require", "assert-1");
    // managedFields has whole seconds, and cannot date a write in the second of the one before it.
    Thread.sleep(1100);
    server.kill();
    cluster.second.widget(namespace, "a", "False");
    cluster.second.widget(withVisitor, "b", "False");
    cluster.second.delete(LocalCluster.widgetPath(withVisitor, "b"));
    Thread.sleep(3000);
    cluster.second.widget(namespace, "a", "True");
    server.start();
    assertExit(1, outage.finish());
    assertExit(
        1,
        Run.check(
            outage.saved,
            "--rules",
            ruleFile("for: {kind: Widget}, never: Ready=False, longerThan: 1s")));
    assertEquals("widget/" + withVisitor + "/b", visitor.finish().subjects("fail"));
    assertExit(0, quiet.finish());
  }

  @Test
  void afterACompactionTheTimeIsUnknown() throws Exception {
    String namespace = namespaceWithWidget();
    RunningWatch watch = watchWidgets(admin, namespace);
    server.kill();
    cluster.second.widget(namespace, "a", "False");
    cluster.second.widget(namespace, "a", "True");
    cluster.compact();
    server.start();
    Run run = watch.finish();
    assertExit(3, run);
    assertEquals("unknown", run.verdict("assert-1", "a"));
    assertTrue(detail(run).contains("has a gap"), detail(run));
    assertEquals(run.out(), Run.check(watch.saved, "--assert", "Ready=True").out());
  }
}
