package io.holdfast.redact;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code --redact} in each command and format, on a synthetic cluster. */
class RedactOptionTest extends InScratch {
  private static final Pattern SECRET =
      Pattern.compile("bigbox|acme|shop|10\\W+20\\W+30|3f2504e0|hunter22");
  private static final String OBJECTS =
      """
      apiVersion: v1
      kind: List
      items:
      - apiVersion: config.openshift.io/v1
        kind: ClusterVersion
        metadata: {name: version}
        spec: {clusterID: 3f2504e0-4f89-41d3-9a0c-0305e82c3301}
        status:
          conditions:
          - {type: Failing, status: 'False', lastTransitionTime: '2026-03-01T11:00:00Z'}
      - apiVersion: config.openshift.io/v1
        kind: ClusterOperator
        metadata: {name: dns}
        status:
          conditions:
          - {type: Degraded, status: 'False', lastTransitionTime: '2026-03-01T10:00:00Z'}
          - {type: Progressing, status: 'False', lastTransitionTime: '2026-03-01T10:00:00Z'}
          - type: Available
            status: 'False'
            lastTransitionTime: '2026-03-01T10:00:00Z'
            message: dns-bigbox cannot reach https://api.shop.acme.com at 10.20.30.40 with password=hunter22
      - apiVersion: v1
        kind: Node
        metadata: {name: bigbox}
        status:
          conditions:
          - {type: Ready, status: 'False', lastTransitionTime: '2026-03-01T10:00:00Z'}
      """;

  private Path input() {
    return write("shop-bigbox/objects.yaml", OBJECTS);
  }

  private static void assertHidden(String text) {
    assertEquals(
        List.of(), SECRET.matcher(text).results().map(found -> found.group()).distinct().toList());
  }

  @ParameterizedTest
  @CsvSource({
    "check, txt json xml md html",
    "explain, txt json md",
    "timeline, txt json csv md html",
    "replay --available-inertia 1s, txt json md html",
    "fleet, txt json csv md html"
  })
  void everyFormat(String command, String extensions) throws IOException {
    List<String> args = List.of(command.split(" ", -1));
    List<Path> files =
        Stream.of(extensions.split(" ", -1)).map(one -> folder.resolve("report." + one)).toList();
    Run plain = Run.of(args, input(), "--format", "json");
    Run run =
        Run.of(args, input(), "--redact", files.stream().map(file -> "--report=" + file).toList());
    assertTrue(SECRET.matcher(plain.out()).find());
    assertEquals(plain.exit(), run.exit(), run.err());
    assertHidden(run.out() + run.err());
    for (Path file : files) {
      assertHidden(Files.readString(file));
    }
  }

  @Test
  void rulesAndExceptionsSeeTheRealNames() {
    Path rules =
        ruleFile(
            "never: Available=False, while: capture", "message: 'dns-bigbox .* 10\\.20\\.30\\.40'");
    assertEquals("excepted", Run.check(input(), "--rules", rules, "--redact").verdict("r", "dns"));

    rules = ruleFile("for: {kind: Node, names: [bigbox]}, never: Ready=False, while: capture");
    Run run = Run.check(input(), "--rules", rules, "--subject", "bigbox", "--redact");
    assertEquals("node/node-1", run.subjects("fail"));
    String suggested = Run.of("rules", "suggest", input(), "--rules", rules, "--redact").out();
    assertTrue(suggested.contains("node/node-1"), suggested);
    assertHidden(run.out() + suggested);
  }

  @Test
  void theInfrastructureNamesTheCluster() {
    write(
        "gather-tills/infrastructure.json",
        """
        {"apiVersion": "config.openshift.io/v1", "kind": "Infrastructure", "metadata": {"name": "cluster"},
         "status": {"platform": "AWS", "infrastructureName": "tills-x7k2p", "apiServerURL": "https://api.tills.acme.corpnet:6443"}}
        """);
    String saved = Run.timeline(folder, "--redact").out();
    assertTrue(
        saved.contains("gather-cluster-1/")
            && !saved.contains("tills")
            && !saved.contains("corpnet"),
        saved);
  }

  @Test
  void aSavedTimelineGivesTheSameReport() {
    Path saved = write("saved.json", Run.timeline(input(), "--redact").out());
    assertEquals(Run.of("check", input(), "--redact"), Run.of("check", saved));
  }

  @Test
  void aWatchDoesNotSaveRealNames() {
    Path file = folder.resolve("run.jsonl");
    Run run =
        Run.of("watch", "--redact", "--save", file, "--kubeconfig", folder.resolve("missing"));
    assertTrue(run.exit() == 2 && run.err().contains("cannot go with --redact"), run.err());
    assertFalse(Files.exists(file));
  }

  @Test
  void errorsAndTheListOfInputs() {
    Path other = write("other.yaml", OBJECTS.replace("c3301", "c3302"));
    for (Run run :
        List.of(
            Run.of("check", input(), other, "--redact"),
            Run.of("check", "db.acme.com/missing", "--redact"),
            Run.of("check", "--redact", "--year", "10.20.30.40"),
            Run.check(input(), "--show-inputs", "--redact"))) {
      assertFalse(run.err().isEmpty());
      assertHidden(run.err());
    }
  }

  @Test
  void savedFleetResultsAreRedactedAndStayApart() throws IOException {
    Path saved = folder.resolve("saved");
    List<Object> args =
        List.of(
            "fleet",
            "--redact",
            "--save",
            saved,
            write("a/10.20.30.1.yaml", OBJECTS),
            write("a/10.20.30.2.yaml", OBJECTS));
    assertEquals(1, Run.of(args).exit());
    FileTime old = FileTime.fromMillis(0);
    try (Stream<Path> listing = Files.list(saved)) {
      List<Path> files = listing.toList();
      for (Path file : files) {
        assertHidden(file + Files.readString(file));
        Files.setLastModifiedTime(file, old);
      }
      assertEquals(1, Run.of(args).exit());
      assertEquals(old, Files.getLastModifiedTime(files.get(0)));
    }
    assertEquals(
        2,
        Run.of("fleet", saved, "--format", "json").all("runs").stream()
            .map(run -> run.get("name"))
            .distinct()
            .count());
  }
}
