package io.holdfast.derive;

import io.holdfast.derive.coverage.DerivationContext;
import io.holdfast.evidence.Observation.TestFailure;
import io.holdfast.evidence.Unused;
import io.holdfast.recording.History;
import io.holdfast.recording.OriginReports;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Truth;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the failed health tests for which no input shows an unhealthy operator. */
record UnexplainedFailures(DerivationContext context, Map<Subject, History> subjects) {
  private static final String MESSAGE = "the test '%s' failed, and no input shows why: %s";

  Stream<Unused> find() {
    Set<TestFailure> judged =
        context.suites().reports().failures().stream()
            .filter(failure -> !failure.rules().isEmpty())
            .map(OriginReports.Failure::test)
            .collect(Collectors.toSet());
    return context
        .all(TestFailure.class)
        .filter(test -> context.knowledge().evidence().origin().isHealthTest(test.test()))
        .filter(test -> !judged.contains(test) && named(test).noneMatch(this::wasEverAbnormal))
        .map(
            test ->
                Unused.contradiction(MESSAGE.formatted(test.test(), test.text()), test.source()));
  }

  /** Returns the test's operator, or else the subjects that its failure text names. */
  private Stream<History> named(TestFailure test) {
    if (test.subject().isOperator()) {
      return Stream.ofNullable(subjects.get(test.subject()));
    }
    Set<String> words =
        Set.copyOf(List.of((test.test() + " " + test.text()).split("[^\\w-]++", -1)));
    return subjects.values().stream()
        .filter(history -> words.contains(history.subject().name()))
        .filter(history -> !history.subject().equals(Subject.CLUSTER_VERSION));
  }

  private boolean wasEverAbnormal(History history) {
    return wasEverOtherThan(history, Names.AVAILABLE, Names.TRUE)
        || wasEverOtherThan(history, Names.DEGRADED, Names.FALSE)
        || history.signal(Names.PROGRESSING).is(Names.TRUE).at(context.end() - 1) >= Truth.SURE;
  }

  private static boolean wasEverOtherThan(History history, String signal, String normal) {
    return history.signal(signal).is(normal).not().max() >= Truth.SURE;
  }
}
