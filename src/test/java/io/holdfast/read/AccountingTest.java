package io.holdfast.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.holdfast.testing.Archives;
import io.holdfast.testing.Dump;
import io.holdfast.testing.FakeMonitor;
import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import io.holdfast.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every file and every part of one is used, set aside for a reason, or not understood. */
class AccountingTest extends InScratch {
  private static final String DOWN =
      Manifests.operator("console", "4.21.0", "Available=False 5m Down");
  private static final String HEALTHY = Manifests.operator("dns", "4.21.0");
  private static final String ROUTE = "apiVersion: v1\nkind: Route\nmetadata: {name: web}\n";
  private static final String FAILED_BACKUP =
      "apiVersion: v1\nkind: Backup\nmetadata: {name: p}\nstatus: {phase: Failed}\n";

  private Run besideHealthy(String name, byte[] content, boolean named) {
    String root = named ? "named/" : "folder/";
    List<Path> files = List.of(write(root + "dns.yaml", HEALTHY), write(root + name, content));
    return Run.check(named ? files : folder.resolve(root));
  }

  private static String reasons(Run run, String state) {
    return String.join(" ", run.json().get("accounting").get(state).findValuesAsText("reason"));
  }

  static Stream<Arguments> files() {
    String error = "error: You must be logged in to the server (Unauthorized)\n";
    return Stream.of(
        Arguments.of("co.yaml", "", 3, "empty"),
        Arguments.of("alerts.json", "", 3, "empty"),
        Arguments.of("co.yaml", error, 3, "client-error"),
        Arguments.of(
            "clusteroperators.json", "<html><body>Please log in</body></html>", 3, "unread"),
        Arguments.of(
            "a.json",
            "{\"kind\":\"Status\",\"apiVersion\":\"v1\",\"status\":\"Failure\",\"message\":\"no\"}",
            3,
            "client-error"),
        Arguments.of(
            "a.yaml",
            "Error from server (Forbidden): clusteroperators.config.openshift.io is forbidden\n"
                + ROUTE,
            3,
            "client-error"),
        Arguments.of("e2e-events_20260301-100000.json", "", 3, "empty"),
        Arguments.of("e2e-events_20260301-100000.json", "{\"items\": []}", 3, "empty"),
        Arguments.of("e2e-events_20260301-100000.json", "\0".repeat(99), 2, "damaged"),
        Arguments.of(
            "e2e-events_20260301-100000.json", "},\n{\"level\": \"Info\"}]}", 2, "damaged"),
        Arguments.of(
            "e2e-events_20260301-100000.json",
            "This file contained potentially sensitive information and has been removed.",
            3,
            "redacted"),
        Arguments.of("dump.7z", "7z\0", 3, "unread"),
        Arguments.of("backup.yaml", FAILED_BACKUP, 1, ""),
        Arguments.of(
            "status.txt", "Failing=True:\n\n  Reason: ClusterOperatorNotAvailable\n", 1, ""),
        Arguments.of(
            "nodes.txt", "NAME   STATUS     ROLES\nn-1    NotReady   master\n", 3, "not-judged"),
        Arguments.of(
            "bare.yaml", "conditions:\n- {type: Degraded, status: 'True'}\n", 3, "not-judged"),
        Arguments.of(
            "a.json", "{\"name\": \"console\", \"available\": \"False\"}", 3, "not-judged"),
        Arguments.of("route.yaml", ROUTE, 0, ""),
        Arguments.of(
            "notes.md",
            "If Available=False shows up, or a ClusterOperator is Degraded, call us.\n",
            0,
            ""),
        Arguments.of("csvs.yaml", "apiVersion: v1\nitems: []\nkind: List\n", 0, ""),
        Arguments.of(
            "a.yaml", "W0301 10:00:00.000000 1 warnings.go:70] deprecated\n" + DOWN, 1, ""),
        Arguments.of("a.yaml", DOWN + HEALTHY.replace("dns", "etcd"), 1, ""),
        Arguments.of("a", Manifests.list(Manifests.list(DOWN)), 1, ""),
        Arguments.of("build-log.txt", DOWN, 1, ""));
  }

  @ParameterizedTest
  @MethodSource("files")
  void aFileHasTheSameResultInAFolderAsWhenItIsNamed(
      String name, String text, int exit, String reason) {
    for (boolean named : List.of(true, false)) {
      Run run = besideHealthy(name, text.getBytes(UTF_8), named);
      assertEquals(
          List.of(exit, reason),
          List.of(run.exit(), reasons(run, "notUnderstood")),
          "named: " + named);
    }
  }

  @Test
  void anEmptyFileOfAnyNameMattersOnlyIfItIsNamed() {
    assertEquals(3, besideHealthy("out.txt", new byte[0], true).exit());
    assertEquals(0, besideHealthy("out.txt", new byte[0], false).exit());
  }

  @ParameterizedTest
  @CsvSource({
    "artifacts/e2e/gather/journal.gz, 0",
    "audit.log.gz, 0",
    "other.log.gz, 0",
    "all.yaml.gz, 2"
  })
  void aTruncatedUnrelatedLogIsNotDamage(String name, int exit) {
    String line =
        name.startsWith("audit")
            ? "{\"kind\":\"Event\",\"apiVersion\":\"audit.k8s.io/v1\",\"auditID\":\"%d\"}\n"
            : name.contains("yaml")
                ? "---\n" + ROUTE + "spec: {port: %d}\n"
                : "Mar 01 10:00:00 master-0 kubenswrapper[%d]: probe passed\n";
    byte[] whole =
        Scratch.gzip(
            IntStream.range(0, 9000)
                .mapToObj(line::formatted)
                .collect(Collectors.joining())
                .getBytes(UTF_8));
    assertEquals(exit, besideHealthy(name, Arrays.copyOf(whole, whole.length / 2), false).exit());
  }

  @Test
  void aCutArchiveIsDamageWhateverItsName() {
    byte[] tar = Archives.pack("tar", Map.of("pad", new byte[9000]));
    assertEquals(2, besideHealthy("files.tar", Arrays.copyOf(tar, 4000), false).exit());
  }

  @ParameterizedTest
  @CsvSource({
    "namespaces/x/core/secrets/a.yaml, 0, private",
    "namespaces/x/core/configmaps.yaml, 0, private",
    "cluster-scoped-resources/rbac.authorization.k8s.io/clusterroles/a.yaml, 0, bulk",
    "namespaces/secrets/operators.coreos.com/clusterserviceversions/secrets-store.yaml, 1, ''",
    "cluster-scoped-resources/config.openshift.io/clusteroperators (1).yaml, 1, ''",
    "cluster-scoped-resources/core/clusteroperators.yaml, 1, ''",
    "namespaces/x/core/saved.yaml, 1, ''",
    "config/clusteroperator/GwTf, 1, ''"
  })
  void onlyKnownPathsAreSetAsideUnread(String path, int exit, String reason) {
    Run run = besideHealthy(path, DOWN.getBytes(UTF_8), false);
    assertEquals(List.of(exit, reason), List.of(run.exit(), reasons(run, "setAside")));
  }

  @Test
  void aFailingObjectOfAnotherKindInADumpIsOnlyCounted() {
    Run run =
        Run.check(
            new Dump()
                .file("extras/backups.yaml", FAILED_BACKUP + "---\n" + FAILED_BACKUP)
                .writeTo(folder));
    assertEquals(0, run.exit());
    assertEquals("{\"Backup\":2}", run.json().at("/accounting/kindsNotJudged").toString());
  }

  @Test
  void aLinkOutOfTheFolderPreventsAPass() throws IOException {
    write("in/dns.yaml", HEALTHY);
    Files.createSymbolicLink(folder.resolve("in/latest"), Path.of("."));
    assertEquals(0, Run.check(folder.resolve("in")).exit());
    Files.createSymbolicLink(
        folder.resolve("in/more"), write("out/console.yaml", DOWN).getParent());
    Run run = Run.check(folder.resolve("in"));
    assertEquals(List.of(3, "link"), List.of(run.exit(), reasons(run, "notUnderstood")));
  }

  @Test
  void aRedactedFileIsSetAsideIfItsCopyWasRead() {
    write(
        "e2e-events_20260301-100000.json",
        "This file contained potentially sensitive information and has been removed.");
    write("events_used_for_junits_20260301-100001.json", FakeMonitor.upgrade().intervals('C'));
    Run run = Run.check(folder);
    assertEquals(List.of(0, "replaced"), List.of(run.exit(), reasons(run, "setAside")));
  }

  @Test
  void aRunWithASimilarTimestampIsRead() {
    write("e2e-events_20260301-100000.json", FakeMonitor.upgrade().intervals('C'));
    write(
        "e2e-events_20260301-100300.json",
        FakeMonitor.upgrade()
            .abnormalSpan("dns", "Available=False", "Down", "9m", "10m")
            .intervals('C'));
    assertEquals("clusteroperator/dns", Run.check(folder).subjects("fail"));
  }

  @Test
  void showInputsListsEachFile() {
    write("dns.yaml", HEALTHY + "---\n" + ROUTE);
    write("co.yaml", "");
    write("notes.md", "Upgraded on Monday.");
    write("secrets.yaml", DOWN);
    String out = Run.of("check", folder, "--show-inputs").out().replace(folder + "/", "");
    assertEquals(
        """
        Inputs
          not understood  co.yaml: holds no record of an operator or of ClusterVersion: it is empty
          used            dns.yaml: objects
          set aside       dns.yaml:25: objects of a kind that is not judged (1 Route)
          set aside       notes.md: shows no object, condition or monitor line
          set aside       secrets.yaml: secrets and config maps are never opened
        """,
        out.substring(out.indexOf("Inputs\n")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "csv"})
  void aSavedTimelineKeepsWhatWasNotUnderstood(String format) {
    String saved =
        Run.of(
                "timeline",
                write("dns.yaml", HEALTHY),
                write("clusteroperators.json", "<html>Please log in</html>"),
                "--format",
                format)
            .out();
    assertEquals(3, Run.check(write("saved." + format, saved)).exit());
  }

  @Test
  void earlierReportsInTheFolderChangeNothing() {
    write(
        "e2e-events_20260301-100000.json",
        FakeMonitor.upgrade()
            .abnormalSpan("dns", "Available=False", "Down", "9m", "10m")
            .intervals('C'));
    for (String extension : List.of("txt", "json", "xml", "md", "html")) {
      assertEquals(
          1,
          Run.of(
                  "check",
                  folder,
                  "--rules",
                  "origin",
                  "--report",
                  folder.resolve("report." + extension))
              .exit());
    }
    write("e2e-events_20260301-100000.json", FakeMonitor.upgrade().intervals('C'));
    assertEquals(0, Run.check(folder).exit());
  }
}
