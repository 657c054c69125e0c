package io.holdfast.read;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The file that {@code holdfast watch} saves. The lines here are synthetic, and times are seconds
 * after 10:00.
 */
class SavedWatchTest extends InScratch {
  private static final String STORED = "src/test/resources/stored/watch-1.jsonl";
  private static final String WIDGETS =
      "'resource':'widgets.example.test','kind':'Widget.example.test'";

  private static String at(double seconds) {
    return Instant.parse("2026-03-01T10:00:00Z").plusMillis(Math.round(seconds * 1000)).toString();
  }

  private static String line(String type, double seconds, String... fields) {
    return Stream.concat(
            Stream.of("'holdfastWatch':'" + type + "','at':'" + at(seconds) + "'"),
            Stream.of(fields))
        .collect(Collectors.joining(",", "{", "}\n"))
        .replace('\'', '"');
  }

  private static String since(double seconds) {
    return "'since':'" + at(seconds) + "','cause':'it was lost'";
  }

  private static String list(double seconds, String... more) {
    return line(
        "list",
        seconds,
        Stream.concat(
                Stream.of(
                    WIDGETS,
                    "'fields':[['status'],['spec','replicas'],['spec','paused'],['spec','suspend'],['spec','suspended']]"),
                Stream.of(more))
            .toArray(String[]::new));
  }

  /** The transition time never moves, as with an operator that does not maintain it. */
  private static String widget(String type, double seconds, String ready, String... more) {
    String object =
        "'object':{'apiVersion':'example.test/v1','kind':'Widget','metadata':{'name':'a','namespace':'app','uid':'1'},'status':{'conditions':[{'type':'Ready','status':'"
            + ready
            + "','lastTransitionTime':'2026-01-01T00:00:00Z'}]}}";
    return line(
        type,
        seconds,
        Stream.concat(Stream.of(WIDGETS, object), Stream.of(more)).toArray(String[]::new));
  }

  /** A watch of 100 seconds that begins with a ready Widget. */
  private Path watch(String... lines) {
    return write(
        "run.jsonl",
        line("start", 0, "'version':1")
            + list(0)
            + widget("listed", 0, "True")
            + line("ready", 0)
            + String.join("", lines)
            + line("end", 100));
  }

  private static Run staysReady(Path file, Object... more) {
    return Run.check(file, "--assert", "Ready=True", List.of(more));
  }

  @Test
  void aChangeIsDatedByWhenItWasSeen() {
    Run run =
        staysReady(watch(widget("modified", 10.25, "False"), widget("modified", 10.5, "True")));
    assertEquals(
        List.of(at(10.25), at(10.5)),
        Stream.of("from", "to")
            .map(key -> run.violation("assert-1", "a").get(key).asText())
            .toList());
  }

  @Test
  void aQuietWatchCoversAllOfItsTime() {
    assertEquals(0, staysReady(watch(), "--require", "assert-1", "--fail-on", "unknown").exit());
    assertEquals(
        0,
        Run.check(
                watch(),
                "--rules",
                ruleFile("for: {kind: Widget}, never: Stalled=True"),
                "--fail-on",
                "unknown")
            .exit());
  }

  @Test
  void aResumedConnectionIsNoGap() {
    assertEquals(
        0,
        staysReady(watch(line("lost", 20, WIDGETS, since(10)), line("resumed", 30, WIDGETS)))
            .exit());
  }

  @Test
  void aGapNeverPassesThoughTheTransitionTimeIsTheSame() {
    Path file = watch(list(30, since(10)), widget("listed", 30, "True"));
    assertEquals(
        List.of(3, "unknown"),
        List.of(staysReady(file).exit(), staysReady(file).verdict("assert-1", "a")));
    assertEquals(3, Run.check(file).exit());
    assertEquals(3, Run.check(write("timeline.json", Run.timeline(file).out())).exit());
  }

  @Test
  void aGapOutsideEveryScopeDoesNotMatter() {
    Path file = watch(list(30, since(10)), widget("listed", 30, "True"));
    assertEquals(0, staysReady(file, "--since", at(31)).exit());
    assertEquals(0, Run.check(file, "--only", "k8s-healthy-at-capture").exit());
  }

  @Test
  void anObjectThatComesBackHasItsConditionsFromItsCreation() {
    Run run =
        staysReady(
            watch(widget("deleted", 10, "True"), widget("added", 20, "True")),
            "--fail-on",
            "unknown");
    assertEquals(List.of(0, List.of()), List.of(run.exit(), run.warningCodes()), run.out());
  }

  @Test
  void anObjectThatStaysDeletedIsNamed() {
    assertTrue(
        staysReady(watch(widget("deleted", 10, "True")))
            .out()
            .contains("judged only until then: widgets.example.test app/a"));
  }

  @Test
  void aNamespaceWithNoObjectIsNamed() {
    assertTrue(
        staysReady(
                watch(
                    line(
                        "list",
                        0,
                        "'resource':'widgets in"
                            + " typo','kind':'Widget.example.test','namespace':'typo'")))
            .out()
            .contains("no object was seen in the namespace typo"));
  }

  @Test
  void aPodThatIsOnlyContextIsNotJudged() {
    String pod =
        "'object':{'apiVersion':'v1','kind':'Pod','metadata':{'name':'p','namespace':'app','uid':'2'},'status':{'phase':'Failed','containerStatuses':[{'name':'c','restartCount':9,'state':{'terminated':{'exitCode':1}}}]}}";
    assertEquals(
        0,
        Run.check(
                watch(
                    line("list", 0, "'resource':'pods','kind':'Pod','contextOnly':true"),
                    line("listed", 0, "'resource':'pods'", pod)))
            .exit());
  }

  @Test
  void aFailureOutranksAGap() {
    assertEquals(1, staysReady(watch(list(30, since(10)), widget("listed", 30, "False"))).exit());
  }

  @Test
  void aResourceThatStaysLostHasNoLastState() {
    Run run =
        Run.check(watch(line("lost", 20, WIDGETS, since(10))), "--only", "k8s-healthy-at-capture");
    assertEquals(
        List.of(3, "unknown"), List.of(run.exit(), run.verdict("k8s-healthy-at-capture", "a")));
  }

  @Test
  void anOutageOfUnknownLengthDoesNotPassALimit() {
    Path file =
        watch(
            widget("modified", 60, "False", since(10)), widget("modified", 60, "True", since(10)));
    assertEquals(
        3,
        Run.check(
                file,
                "--rules",
                ruleFile("for: {kind: Widget}, never: Ready=False, longerThan: 30s"))
            .exit());
  }

  @Test
  void aSignalWhoseFieldWasNotSavedIsUnknownAndNotItsFallback() {
    Path rules =
        write(
            "rules.yaml",
            """
            version: 1
            kinds: {Widget: {signals: {size: spec.size // 0}}}
            invariants: [{id: r, for: {kind: Widget}, never: size>0}]
            """);
    Run run = Run.check(watch(), "--rules", rules);
    assertEquals(
        List.of(3, List.of("watch-gap")), List.of(run.exit(), run.warningCodes()), run.err());
  }

  @Test
  void noCutOfAFileAndNoTwoFilesInOnePass() throws IOException {
    String whole = Files.readString(watch(widget("modified", 10, "True")));
    for (int length = 20; length < whole.length() - 1; length += 13) {
      Run run = staysReady(write("cut.jsonl", whole.substring(0, length)));
      assertEquals(
          List.of(3, "the recorder was killed, or still runs"),
          List.of(run.exit(), run.json().get("detail").asText()),
          "cut at " + length);
    }
    for (String damaged :
        List.of(
            whole + whole,
            whole.substring(whole.indexOf('\n') + 1),
            whole.replace("\"version\":1", "\"version\":2"),
            whole.replace("\"ready\"", "\"ready"))) {
      assertEquals(2, staysReady(write("damaged.jsonl", damaged)).exit(), damaged);
    }
  }

  @Test
  void theFirstVersionOfTheFormatOpens() {
    Run run = Run.check(STORED);
    assertEquals(
        "the command ./upgrade.sh failed with exit code 1", run.json().get("detail").asText());
    assertEquals(
        List.of("4.20.1", "4.21.0", "1", "HighlyAvailable"),
        Stream.of("fromVersion", "toVersion", "upgradeCount", "topology").map(run::fact).toList());
    assertEquals("clusteroperator/dns clusterserviceversion/app/widgets.v1", run.subjects("fail"));
    assertEquals(0.25, run.violation("co-available", "dns").get("seconds").asDouble());
    assertTrue(
        run.violation("csv-steady-in-disruption", "widgets.v1").toString().contains("worker-0"));
    assertEquals(List.of("watch-gap"), run.warningCodes());
  }
}
