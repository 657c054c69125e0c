package io.holdfast.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import io.holdfast.testing.InScratch;
import io.holdfast.testing.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pasted tables, descriptions and fragments of any kind: which can pass, and which only fail. */
class PastedKindsTest extends InScratch {
  private static final String OPERATORS =
      "NAME VERSION AVAILABLE PROGRESSING DEGRADED SINCE\ndns 4.21.0 True False False 9d\n";
  private static final String QUEUE =
      """
      apiVersion: queues.example.com/v1
      kind: Queue
      metadata:
        name: orders
      status:
        conditions:
        - status: "True"
          type: Ready
      """;

  private static Run check(String paste, String... options) {
    return Run.withInput(
        paste.replace('|', '\n').getBytes(UTF_8),
        "check",
        "-",
        "--format",
        "json",
        List.of(options));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "0; NAME READY STATUS RESTARTS AGE|web 1/1 Running 3 (2m ago) 5d",
        "3; NAME READY STATUS RESTARTS AGE|web 1/2 Running 0 5d",
        "3; NAME READY STATUS RESTARTS AGE|web 1/1 Terminating 0 5d",
        "3; NAME READY STATUS RESTARTS AGE|web 0/1 Pending 0 9m",
        "1; NAME READY STATUS RESTARTS AGE|web 0/1 Pending 0 11m",
        "1; NAME READY STATUS RESTARTS AGE|web 0/1 OutOfcpu 0 9m",
        "3; NAME READY STATUS RESTARTS AGE|web 1/1 Running 0 5d|api 0/1 Crash",
        "0; NAME READY UP-TO-DATE AVAILABLE AGE|web 3/3 3 3 5d",
        "3; NAME READY UP-TO-DATE AVAILABLE AGE|web 3/3 1 3 5d",
        "3; NAME READY UP-TO-DATE AVAILABLE AGE|web 0/3 3 0 20s",
        "1; NAME READY UP-TO-DATE AVAILABLE AGE|web 0/3 3 0 5d",
        "0; NAME STATUS ROLES AGE VERSION|a Ready,SchedulingDisabled worker 5d v1.30.1",
        "1; NAME STATUS ROLES AGE VERSION|a NotReady worker 5d v1.30.1",
        "1; NAME STATUS COMPLETIONS DURATION AGE|once Failed 0/1 5m 5m",
        "0; $ kubectl get queues|NAME PHASE AGE|orders Ready 5d",
        "1; $ kubectl get queues|NAME PHASE AGE|orders Failed 5d",
        "0; $ kubectl get clusters|NAME AGE INSTANCES READY STATUS|db 5d 3 3 Cluster in healthy"
            + " state",
        "3; $ kubectl get clusters|NAME AGE INSTANCES READY STATUS|db 5d 3 2 Cluster in healthy"
            + " state",
        "3; $ kubectl get clusters|NAME AGE INSTANCES READY STATUS|db 5d 3 3 Cluster is not"
            + " healthy",
        "3; $ kubectl get queues|NAME PHASE AGE|orders Ready 5d|mail Puzzled 5d",
        "1; $ kubectl get queues|NAME SYNCED READY AGE|orders False True 5d",
        "1; $ kubectl get tigerastatus|NAME AVAILABLE PROGRESSING DEGRADED SINCE|calico False False"
            + " True 5m"
      })
  void onlyARowAtRestPasses(int exit, String table) {
    assertEquals(exit, check(table).exit());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "NAME READY AGE|orders False 5d",
        "NAME PHASE AGE|orders Failed 5d",
        "NAME STATUS ROLES AGE VERSION|a NotReady worker 5d v1.30.1",
        "$ oc get queues --no-headers|orders False 5d",
        "$ oc get sub till -o yaml|...|  - status: \"False\"|    type: CatalogSourcesUnhealthy",
        "Conditions:|  Type Status|  Ready False"
      })
  void healthyOperatorsDoNotHideIt(String other) throws IOException {
    assertNotEquals(0, check(OPERATORS + "\n" + other + "\n").exit());
    write("co.txt", OPERATORS);
    write("other.txt", other.replace('|', '\n') + "\n");
    assertEquals(other.startsWith("$"), Run.check(folder).exit() == 0);
  }

  @Test
  void aWholeObjectPassesAndAPartOfItDoesNot() {
    assertEquals(0, check("Here it is\n" + QUEUE + "Thanks\n").exit());
    for (String part :
        List.of(
            "Here it is\n" + QUEUE + "  ...\n",
            "$ kubectl get queue orders -o yaml\n" + QUEUE.substring(QUEUE.indexOf("status:")))) {
      Run run = check(part);
      assertEquals(List.of(3, "queue/orders"), List.of(run.exit(), run.subjects("unknown")));
      assertEquals("queue/orders", check(part.replace("True", "False")).subjects("fail"));
    }
  }

  @Test
  void aDescriptionPassesOnlyIfItReachesItsEvents() throws IOException {
    String both = PastesTest.paste("describe-custom-resource.case");
    String healthy = both.substring(both.lastIndexOf("Name:"));
    assertEquals(0, check(healthy).exit());
    assertEquals(3, check(healthy.substring(0, healthy.indexOf("Events:"))).exit());
    assertEquals(
        1,
        check(healthy.replace("Events:", "  Message:  no disk\n  State:    Failed\nEvents:"))
            .exit());
  }

  @Test
  void aCommandForATableDoesNotNameALaterFragment() {
    String paste =
        "$ oc get pods|NAME READY STATUS RESTARTS AGE|web 1/1 Running 0 5d||  - status: \"True\"|  "
            + "  type: ResolutionFailed|";
    assertEquals("subscription/(unnamed)", check(paste).subjects("fail"));
  }

  @Test
  void aWatchedTableShowsAnOutageThatEnded() {
    Run run =
        check(
            "$ kubectl get certificates -w|NAME READY SECRET AGE|web True t 20m|web False t 21m|web"
                + " True t 29m|");
    assertEquals(List.of(0, "certificate/web"), List.of(run.exit(), run.subjects("warn")));
  }

  @Test
  void rowsOfJqAreInTheCommandsNamespace() {
    String paste =
        "$ oc get deploy -n shop -o json  jq '.items[]  select(.type == \"Available\")'|False web|";
    assertEquals("deployment/shop/web", check(paste).subjects("fail"));
  }

  @Test
  void aWrappedMessageIsOneLine() {
    Run run =
        check(
            "...|  - message: 'no operators in package|      till||      try again'|    status:"
                + " \"True\"|    type: ResolutionFailed|");
    assertEquals(
        "no operators in package till\ntry again",
        run.violation("subscription-resolves", "(unnamed)").get("message").asText());
  }

  @Test
  void aRuleSelectsAKindThatOnlyACommandNames() {
    Path rules =
        write(
            "rules.yaml",
            "{version: 1, invariants: [{id: ready, for: {kind: MailQueue}, never: Ready=False,"
                + " while: capture}]}");
    assertEquals(
        "mailqueue/orders",
        check(
                "$ kubectl get mailqueues|NAME READY AGE|orders False 5d|",
                "--rules",
                rules.toString())
            .subjects("fail"));
  }

  @Test
  void secretsAreNotRead() {
    Run run =
        check(
            "$ oc get secret|NAME TYPE DATA AGE|token Opaque 1 5d|$ oc get secret token -o"
                + " yaml|...|  state: hunter2|");
    assertEquals(3, run.exit());
    assertFalse(run.out().contains("token") || run.out().contains("hunter2"), run.out());
  }
}
