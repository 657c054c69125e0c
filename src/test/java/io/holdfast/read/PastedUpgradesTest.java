package io.holdfast.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import io.holdfast.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What pasted text says of the upgrade itself. A bar in a paste stands for a line break. */
class PastedUpgradesTest extends InScratch {
  private static final String VERSIONS = "NAME VERSION AVAILABLE PROGRESSING SINCE STATUS|";
  private static final String OPERATORS =
      "NAME VERSION AVAILABLE PROGRESSING DEGRADED SINCE MESSAGE|";
  private static final String OLD = "version 4.21.0 True False 5d Cluster version is 4.21.0|";
  private static final String WORKING =
      "version 4.21.0 True True 50m Working towards 4.21.2: 5 of 9 done|";
  private static final String NEW = "version 4.21.2 True False 5s Cluster version is 4.21.2|";
  private static final String RESTART =
      "version 4.21.2 True True 0s Working towards 4.21.2: 5 of 9 done|";

  private static Run check(String paste) {
    return Run.withInput(
        paste.replace('|', '\n').getBytes(UTF_8), "check", "-", "--format", "json");
  }

  private static List<String> upgrade(Run run) {
    return Stream.of("fromVersion", "toVersion", "upgradeResult", "upgradeCount")
        .map(run::fact)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        WORKING + NEW,
        OLD + NEW,
        OLD + WORKING + NEW + RESTART + NEW,
        WORKING + VERSIONS + NEW,
        OLD + VERSIONS + NEW
      })
  void restAtANewVersionIsOneFinishedUpgrade(String rows) {
    assertEquals(List.of("4.21.0", "4.21.2", "Completed", "1"), upgrade(check(VERSIONS + rows)));
  }

  @ParameterizedTest
  @ValueSource(strings = {NEW + RESTART + NEW, RESTART + NEW})
  void restAtTheSameVersionIsARestartOfTheCvo(String rows) {
    Run run = Run.of("explain", write("watch.txt", (VERSIONS + rows).replace('|', '\n')));
    assertTrue(run.out().matches("(?s).*(NO UPGRADE|no upgrade).*"), run.out());
    assertEquals(List.of("", "4.21.2"), upgrade(check(VERSIONS + rows)).subList(0, 2));
  }

  @Test
  void roundedAgesDoNotSplitOrShortenAnUpgrade() {
    String rows =
        Stream.of("0s", "22m", "23m", "24m", "58m")
            .map(age -> WORKING.replace("50m", age))
            .collect(Collectors.joining());
    for (String watch : List.of(rows, rows.substring(rows.indexOf('|') + 1))) {
      assertEquals(
          List.of("4.21.0", "4.21.2", "Completed", "1"),
          upgrade(check(VERSIONS + OLD + watch + NEW)));
    }
    Run run =
        Run.of("explain", write("watch.txt", (VERSIONS + OLD + rows + NEW).replace('|', '\n')));
    assertTrue(run.out().contains("in 58m"), run.out());
  }

  @Test
  void aLaterTableEndsTheUpgradeThatOtherTextShows() throws IOException {
    for (String earlier : List.of("adm-upgrade.case", "describe-clusterversion.case")) {
      Run run = check(PastesTest.paste(earlier) + "$ oc get clusterversion|" + VERSIONS + NEW);
      assertEquals(List.of("4.21.2", "Completed", "1"), upgrade(run).subList(1, 4), earlier);
    }
  }

  @Test
  void anUpgradeThatEndsAtTheOldVersionWasGivenUp() {
    assertEquals(
        List.of("4.21.0", "4.21.2", "Failed", "1"),
        upgrade(check(VERSIONS + OLD + WORKING + OLD.replace("5d", "0s"))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "0; $ oc adm upgrade status|The cluster is not updating.",
        "0; = Control Plane =|Assessment: Progressing",
        "1; error: the cluster is experiencing an error reconciling \"4.21.0\":||  Reason: Broken",
        "3; The following conditions found cause for concern:"
            + " recommended/CriticalAlerts/ClusterOperatorDown/0",
        "3; $ oc --context a adm upgrade|Failing=True:|$ oc --context b adm upgrade|Cluster version"
            + " is 4.21.0",
        "3; ingress 4.21.0 False Tr",
        "3; ingress 4.21.0 True False|True 3h it is degraded",
        "1; $ oc describe mcp worker|  Degraded Machine Count:  1",
        "3; |Name: a|Roles: worker|Conditions:|  Type Status|  DiskPressure True|Events: <none>",
        "0; |Name: a|Roles: worker|Conditions:|  Type Status|  DiskPressure False|Events: <none>",
        "3; NAME STATUS ROLES AGE VERSION|**a** **NotReady** worker 5d v1.30.1"
      })
  void besideHealthyOperators(int exit, String paste) {
    assertEquals(exit, check(OPERATORS + "dns 4.21.0 True False False 9d|" + paste + "|").exit());
  }

  @Test
  void anOperatorsMessageNamesTheTarget() {
    Run run =
        check(
            OPERATORS
                + "machine-config 4.21.0 True True True 9d Unable to apply 4.21.2: timed out|");
    assertEquals(List.of("4.21.0", "4.21.2"), upgrade(run).subList(0, 2));
  }

  @Test
  void anExactTimeOutranksAnAgeWhichDatesTheCapture() {
    String object =
        "$ oc get co dns -o yaml|...|  - lastTransitionTime: 2026-03-01T10:20:30Z|    status:"
            + " \"False\"|    type: Available|";
    Run run = check(OPERATORS + "dns 4.21.0 False False False 3h|" + object);
    assertEquals(
        "2026-03-01T10:20:30Z", run.violation("co-healthy-at-capture", "dns").get("from").asText());
    assertEquals("2026-03-01T13:20:30Z", run.fact("capturedAt"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "0; Cluster version is 4.21.0",
        "1; Error while reconciling 4.21.0: the cluster operator dns is degraded",
        "3; info: An upgrade is in progress. Working towards 4.21.2||Channel: stable-4.21",
        "0; $ oc adm upgrade|info: An upgrade is in progress. Working towards 4.21.2||Channel:"
            + " stable-4.21",
        "3; $ oc adm upgrade|...|info: An upgrade is in progress. Working towards 4.21.2||Channel:"
            + " stable-4.21",
        "0; Failing=True:||info: An upgrade is in progress. Unable to apply 4.21.2: no|$ oc adm"
            + " upgrade|Cluster version is 4.21.2",
        "3; = Control Plane =|Assessment: Progressing|= Update Health =|5m Info None Update is"
            + " proceeding well",
        "3; The cluster is not updating."
      })
  void onlyWhatOcRulesOutPasses(int exit, String paste) {
    assertEquals(exit, check(paste + "|").exit());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Assessment: Stalled",
        "Operator Health: 33 Healthy, 1 Unavailable",
        "5m Error Data Loss Something new"
      })
  void aFailureThatNamesNoObjectStopsAPass(String line) {
    String table = VERSIONS + NEW + "$ oc adm upgrade status|= Control Plane =|";
    assertEquals(List.of(0, 3), List.of(check(table).exit(), check(table + line + "|").exit()));
  }

  @Test
  void aDescribedPoolHasItsOwnCounts() throws IOException {
    Run run = Run.of("explain", write("pool.txt", PastesTest.paste("describe-pool.case")));
    assertTrue(run.out().contains("1 of 3 nodes updated"), run.out());
  }

  @TestFactory
  Stream<DynamicTest> realStatusOutputsFailOnlyWhatTheirObjectsFail() throws IOException {
    try (Stream<Path> files = Files.list(Shared.path("data/fixtures/upgrade-status-output"))) {
      return DynamicTest.stream(
          files.sorted().toList().stream(),
          file -> file.getFileName().toString(),
          file -> {
            Run printed = Run.check(file);
            String scenario =
                "data/cluster/oc-upgrade-status/"
                    + file.getFileName().toString().replaceFirst("\\.[a-z-]++$", "");
            Run whole =
                Run.check(
                    Stream.of("co", "cv", "mcp")
                        .map(kind -> Shared.path(scenario + "-" + kind + ".yaml"))
                        .toList());
            assertNotEquals(0, printed.exit());
            assertTrue(
                Stream.of(printed.subjects("fail").split(" "))
                    .allMatch(whole.subjects("fail")::contains),
                printed.subjects("fail"));
            assertTrue(List.of("", whole.fact("toVersion")).contains(printed.fact("toVersion")));
            assertFalse(
                printed.out().matches("(?s).*lines? w\\w+ not understood.*"), printed.out());
          });
    }
  }
}
