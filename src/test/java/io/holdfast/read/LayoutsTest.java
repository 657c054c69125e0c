package io.holdfast.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.holdfast.testing.Archives;
import io.holdfast.testing.Dump;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import io.holdfast.testing.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutsTest extends InScratch {
  private static final String BROKEN =
      Manifests.operator("dns", "4.21.0", "Degraded=True 50m Broken");

  private static String json(String yaml) {
    try {
      return new YAMLMapper().readTree(yaml).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Dump cluster(String id) {
    return new Dump()
        .file(
            Dump.CONFIG + "clusterversions/version.yaml",
            Manifests.clusterVersion("4.21.0", "90m") + "spec: {clusterID: " + id + "}\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "namespaces/a/core/secrets.yaml",
        "namespaces/a/core/configmaps/one.yaml",
        "config/configmaps/a/b/c.json",
        "secrets.json",
        "cluster-scoped-resources/apiextensions.k8s.io/customresourcedefinitions/widgets.yaml",
        "config/clusteroperator/operator.openshift.io/dns/default.json",
        Dump.CONFIG + "clusteroperators/._dns.yaml"
      })
  void someFilesAreNeverOpened(String path) {
    Dump dump = new Dump().file(path, BROKEN);
    assertEquals(0, Run.check(dump.writeTo(folder.resolve("dump"))).exit());
    assertEquals(0, Run.check(write("dump.zip", Archives.pack("zip", dump.under("x/")))).exit());
  }

  @Test
  void onlyTheLogsOfOperatorsAreRead() {
    String log = new Dump().logUpdate("Available=False", "Down", "20m").text(Dump.LOG);
    Run run =
        Run.check(
            new Dump()
                .file("namespaces/shop/pods/web-1/web/web/logs/current.log", log)
                .writeTo(folder));
    assertFalse(run.out().contains("current.log"));
  }

  @Test
  void theCaptureTimeComesFromTheImageThatHasTheOperators() {
    new Dump().writeTo(folder.resolve("main-image"));
    write("timestamp", "2026-03-01 11:59:00.1 +0000 UTC m=+1\n");
    write("plug-in/timestamp", "2026-03-01 11:55:00.1 +0000 UTC m=+1\n");
    write("plug-in/namespaces/a/core/events.yaml", "");
    Run run = Run.check(folder);
    assertEquals("2026-03-01T11:40:00Z", run.fact("capturedAt"));
    assertEquals(List.of(), run.warningCodes());
  }

  @Test
  void ofTwoCopiesTheHigherRevisionIsTheLastState() {
    for (int list : List.of(9, 11)) {
      Dump dump =
          new Dump()
              .file(
                  Dump.CONFIG + "clusteroperators.yaml",
                  Manifests.list(
                      BROKEN.replace(
                          "  name: dns\n", "  name: dns\n  resourceVersion: '" + list + "'\n")))
              .file(
                  Dump.CONFIG + "clusteroperators/dns.yaml",
                  Manifests.operator("dns", "4.21.0", "Degraded=False 50m")
                      .replace("  name: dns\n", "  name: dns\n  resourceVersion: '10'\n"));
      assertEquals(
          list > 10 ? "fail" : "pass",
          Run.check(dump.writeTo(folder)).verdict("co-healthy-at-capture", "dns"));
    }
  }

  @Test
  void aNestedInsightsArchiveIsHistoryAndNotTheLastState() {
    Map<String, byte[]> insights =
        Map.of(
            "config/clusteroperator/dns.json", json(BROKEN).getBytes(UTF_8),
            "config/clusteroperator/gone.json",
                json(Manifests.operator("gone", "4.20.1", "Available=False 5m")).getBytes(UTF_8));
    Path dump =
        new Dump()
            .operator("dns", "Degraded=False 70m")
            .file(
                "insights-data/insights-operator/insights-2026-03-01-110130.tar.gz",
                Archives.pack("tar.gz", insights))
            .writeTo(folder);
    assertEquals("10:50:00-11:00:00", Run.timeline(dump).spans("dns", "Degraded=True"));
    assertEquals("pass", Run.check(dump).verdict("co-healthy-at-capture", "dns"));
    assertEquals("unknown", Run.check(dump).verdict("co-healthy-at-capture", "gone"));
  }

  @Test
  void anInsightsArchiveHasNoKindsAndShortEvents() {
    String version =
        json(
            Manifests.clusterVersion("4.21.0", "90m").replaceFirst("(?s)^.*?metadata", "metadata"));
    String events =
        json(
            "items:\n"
                + Stream.of("False 12:20:00", "True 12:21:00")
                    .map(
                        event ->
                            "- {namespace: a, lastTimestamp: '2026-03-01T%s+02:00', reason: OperatorStatusChanged, message: '%s'}\n"
                                .formatted(
                                    event.substring(event.indexOf(' ') + 1),
                                    Dump.statusMessage(
                                        "Available=" + event.substring(0, event.indexOf(' ')),
                                        "x")))
                    .collect(Collectors.joining()));
    Path archive =
        write(
            "insights-2026-03-01-114000.tar.gz",
            Archives.pack(
                "tar.gz",
                Map.of(
                    "config/version.json",
                    version.getBytes(UTF_8),
                    "events/openshift-etcd-operator.json",
                    events.getBytes(UTF_8),
                    "config/clusteroperator/etcd.json",
                    json(Manifests.operator("etcd", "4.21.0", "Available=True 21m"))
                        .getBytes(UTF_8))));
    Run run = Run.check(archive);
    assertEquals(
        List.of("2026-03-01T11:40:00Z", "Minor"),
        List.of(run.fact("capturedAt"), run.fact("upgradeKind")));
    assertEquals(60, run.violation("co-available", "etcd").get("seconds").asInt());
  }

  @Test
  void gatherExtraHasLogsWithNoYear() {
    Dump dump =
        new Dump()
            .logUpdate("Available=False", "Down", "20m")
            .logUpdate("Available=True", "Up", "21m")
            .event("Degraded=True", "30m")
            .event("Degraded=False", "31m");
    String extra = "artifacts/e2e/gather-extra/artifacts/";
    write(
        extra + "clusteroperators.json",
        json(
            Manifests.list(
                Manifests.operator("etcd", "4.21.0", "Available=True 21m", "Degraded=False 31m"))));
    write(
        extra + "clusterversion.json",
        json(Manifests.list(Manifests.clusterVersion("4.21.0", "90m"))));
    write(extra + "events.json", json(dump.text(Dump.EVENTS)));
    write(
        extra + "pods/openshift-etcd-operator_etcd-operator-1_op_previous.log.gz",
        Scratch.gzip(dump.text(Dump.LOG).replaceAll("(?m)^\\S+ ", "").getBytes(UTF_8)));
    Run run = Run.check(folder);
    assertEquals(
        "2026-03-01T10:20:00Z", run.violation("co-available", "etcd").get("from").asText());
    assertEquals("Down", run.violation("co-available", "etcd").get("reason").asText());
    assertEquals(60, run.violation("co-not-degraded", "etcd").get("seconds").asInt());
    assertEquals(List.of("upgrade"), run.json().get("windows").findValuesAsText("name"));
  }

  @Test
  void aMustGatherInAJobAddsToItsMonitorAndRepeatsNothing() {
    write(
        "artifacts/e2e/test/e2e-events_20260301-100000.json",
        FakeMonitor.upgrade()
            .abnormalSpan("etcd", "Available=False", "Down", "20m", "21m")
            .intervals('C'));
    Dump dump =
        new Dump()
            .event("Available=False", "20m5s")
            .event("Available=True", "21m4s")
            .operator("etcd", "Available=True 21m");
    write(
        "artifacts/e2e/gather-must-gather/artifacts/must-gather.tar",
        Archives.pack("tar.gz", dump.under("image/")));
    Run run = Run.check(folder);
    assertEquals(1, run.result("co-available", "etcd").get("violationCount").asInt());
    assertEquals(60, run.violation("co-available", "etcd").get("seconds").asInt());
    assertTrue(run.out().contains("must-gather.tar!/image/"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aHyperShiftDumpNeedsAChoice(boolean packed) {
    String ofGuest = new Dump().event("Available=False", "20m").text(Dump.EVENTS);
    cluster("aaaa-1").file("namespaces/clusters-shop/core/events.yaml", ofGuest).writeTo(folder);
    Dump guest = cluster("bbbb-2").file(Dump.CONFIG + "clusteroperators/dns.yaml", BROKEN);
    if (packed) {
      write("hostedcluster.tar", Archives.pack("tar", guest.under("hostedcluster-shop/")));
    } else {
      guest.writeTo(folder.resolve("hostedcluster-shop"));
    }
    Run both = Run.check(folder);
    assertEquals(2, both.exit());
    Stream.of("--cluster management", "aaaa-1", "--cluster shop", "bbbb-2")
        .forEach(word -> assertTrue(both.err().contains(word), both.err()));
    assertEquals(0, Run.check(folder, "--cluster", "management").exit());
    Stream.of("hosted", "shop", "bbbb")
        .forEach(
            name ->
                assertEquals(
                    "clusteroperator/dns", Run.check(folder, "--cluster", name).subjects("fail")));
    assertEquals(2, Run.check(folder, "--cluster", "other").exit());
  }

  @Test
  void aFileOfADumpThatCannotBeReadIsDamage() {
    String events =
        new Dump()
            .event("Pulled", "Pod", "a", "x", 1, "1m", "1m")
            .event("Pulled", "Pod", "b", "x", 1, "2m", "2m")
            .text(Dump.EVENTS);
    assertEquals(0, Run.check(new Dump().file(Dump.EVENTS, events).writeTo(folder)).exit());
    for (String text : List.of(events.replace("kind: List\n", ""), "\0\0\0\0 not a list")) {
      Run run = Run.check(new Dump().file(Dump.EVENTS, text).writeTo(folder));
      assertEquals(2, run.exit());
      assertTrue(run.err().contains("events.yaml"), run.err());
    }
  }

  @Test
  void outsideADumpEventsAndLogLinesAreAnExcerpt() {
    Dump dump =
        new Dump()
            .event("Pulled", "Pod", "a", "x", 1, "1m", "1m")
            .event("Available=False", "20m")
            .event("Available=True", "21m")
            .logUpdate("Available=False", "Down", "20m")
            .logUpdate("Available=True", "Up", "21m");
    for (Path file :
        List.of(
            write("events.yaml", dump.text(Dump.EVENTS)),
            write("operator.txt", dump.text(Dump.LOG)))) {
      Run run = Run.check(file);
      assertEquals(60, run.violation("co-available", "etcd").get("seconds").asInt());
      assertEquals("excerpt", run.all("inputs").get(0).get("status").asText());
      assertEquals("unknown", run.verdict("co-healthy-at-capture", "etcd"));
    }
    assertEquals(
        12,
        Run.check(folder.resolve("events.yaml"))
            .violation("co-available", "etcd")
            .at("/source/line")
            .asInt());
  }
}
