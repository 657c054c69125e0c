package io.holdfast.diagnosis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.holdfast.testing.InScratch;
import io.holdfast.testing.Manifests;
import io.holdfast.testing.Run;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class KnownCausesTest extends InScratch {
  private static final List<KnownCause> BUILT_IN = KnownCauses.checkedBuiltIn();
  private static final String READS_ONLY =
      "oc (get|describe|logs|api-resources|adm node-logs) ?[^;&|`$]*|oc adm upgrade";

  static Stream<Arguments> builtIn() {
    return BUILT_IN.stream().map(cause -> Arguments.of(cause.words().id(), cause));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("builtIn")
  void eachCauseMatchesItsExamplesAndAdvisesNothingHarmful(String id, KnownCause cause) {
    assertFalse(cause.examples().isEmpty());
    for (KnownCause.Example example : cause.examples()) {
      Diagnosis found = KnownCauses.BUILT_IN.diagnose(example.fault());
      assertEquals(id, found.id());
      found.look().forEach(command -> assertTrue(command.matches(READS_ONLY), command));
      assertFalse(
          found.toString().matches("(?is).*(--force|forc(e|ing) (the|an) up|\\{\\w+\\}).*"),
          found.toString());
      assertTrue(
          found
              .runbook()
              .matches(
                  "|https://github.com/openshift/runbooks/blob/master/alerts/[\\w-]+/\\w+\\.md"),
          found.runbook());
    }
  }

  @Test
  void idsAreUnique() {
    assertEquals(
        BUILT_IN.size(), BUILT_IN.stream().map(cause -> cause.words().id()).distinct().count());
  }

  @Test
  void textFromARecordingCannotChangeACommand() {
    Fault fault =
        new Fault(
            new Subject(Kind.POD, "shop", "a; rm -r $HOME"),
            "Unhealthy",
            "",
            "CrashLoopBackOff",
            null,
            "");
    assertEquals(
        List.of("oc logs NAME -n shop --all-containers --previous"),
        KnownCauses.BUILT_IN.diagnose(fault).look());
  }

  private Run explainWith(String entry) {
    return Run.of(
        "explain",
        write("co.yaml", Manifests.operator("dns", "4.21.0", "Degraded=True 5m LicenseExpired")),
        "--causes",
        write("causes.yaml", "version: 1\ncauses:\n- " + entry + "\n"));
  }

  @Test
  void theUsersCauseComesFirst() {
    String out =
        explainWith(
                "{id: mine, reason: '(?P<what>\\w+)Expired', detail: 'its {what} ran out', fix:"
                    + " 'Renew it for {name}.'}")
            .out();
    assertTrue(
        out.contains("dns is degraded: its License ran out")
            && out.contains("fix       Renew it for dns."),
        out);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "{id: a, fix: b}|this cause would match every fault",
        "{id: a, reason: '(b'}|'(b' is not an RE2 regular expression",
        "{id: a, reason: b, fix: '{nam}'}|there is no placeholder {nam}",
        "{id: a, reasons: b}|unknown key 'reasons'",
        "{id: a, kind: ClusterOperater}|'kind' cannot be 'ClusterOperater'",
        "{id: a, reason: b, examples: [{reason: c}]}|this example is not matched by a",
        "{id: a, reason: b, says: x, examples: [{reason: b, gives: y}]}|this example gives 'x: ',"
            + " and not 'y'"
      })
  void aMistakeInTheUsersFileIsReportedAtItsLine(String entry, String message) {
    Run run = explainWith(entry);
    assertEquals(2, run.exit());
    assertTrue(run.err().contains("causes.yaml:3: " + message), run.err());
  }
}
