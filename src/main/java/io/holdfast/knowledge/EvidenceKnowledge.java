package io.holdfast.knowledge;

import io.holdfast.evidence.Observation.Alert;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * How to interpret alerts, origin's JUnit files and dumps. {@code
 * invariants/knowledge/evidence.yaml} holds the data and explains each field.
 */
public record EvidenceKnowledge(
    Map<String, AlertMeaning> alerts,
    Duration alertsLagUpTo,
    Map<String, List<String>> notMonitored,
    int itemsOfWholeRun,
    String testNamespacePrefix,
    Duration insightsGatheringTakesUpTo,
    Duration statusWriteTakesUpTo,
    Pattern openShiftPaths,
    Pattern openShiftNames,
    Origin origin,
    FileOrder fileOrder) {
  /** Words in a path that mark a file as captured before the others, or after them. */
  public record FileOrder(List<String> earlier, List<String> later) {}

  /** The state that an alert shows for each kind, and how long it lasts before the alert fires. */
  public record AlertMeaning(Duration firesAfter, Map<String, ConditionStatus> shows) {}

  /** A condition type with one status. */
  public record ConditionStatus(String type, String status) {}

  /** origin's test suite. {@code tests} maps a substring of a test's name to rule ids. */
  public record Origin(
      String upgradeSuite,
      Duration suiteStartsUpTo,
      String singleNodeExcuse,
      Map<String, List<String>> tests,
      List<String> healthTests) {
    /** Whether a failure of the test means that the cluster was unhealthy. */
    public boolean isHealthTest(String testName) {
      return healthTests.stream().anyMatch(testName::contains);
    }

    /** The ids of the rules that correspond to a test; empty if there are none. */
    public List<String> rulesOf(String testName) {
      for (Map.Entry<String, List<String>> test : tests.entrySet()) {
        if (testName.contains(test.getKey())) {
          return test.getValue();
        }
      }
      return List.of();
    }
  }

  /** Whether CI's monitor records every change of a signal of this subject. */
  public boolean isMonitored(Subject subject, String signal) {
    return !notMonitored.getOrDefault(subject.kind().apiName(), List.of()).contains(signal);
  }

  /** The state that an alert shows; empty if it is not one of the CVO's. */
  public Optional<ConditionStatus> shownBy(Alert alert) {
    return Optional.ofNullable(alerts.get(alert.name()))
        .map(meaning -> meaning.shows().get(alert.subject().kind().apiName()));
  }
}
