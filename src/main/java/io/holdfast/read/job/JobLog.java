package io.holdfast.read.job;

import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.JobReport;
import io.holdfast.evidence.JobReport.FailedTest;
import io.holdfast.read.core.CountedList;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.timeline.State;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the summaries that ci-operator, openshift-tests and the aggregator print in a job's log.
 */
public final class JobLog {
  private static final Pattern HEADING =
      Pattern.compile(
          "(?:(Failing|Flaky) (?:tests|invariants)|(Blocking|Informing) test"
              + " failures[^:]*+):\\s*+");
  private static final Pattern AGGREGATED_TEST =
      Pattern.compile("Test Failed! suite=\\[.*?\\], testCase=(.++)");
  private static final String PASSED = "Reporting job state 'succeeded'";
  private static final String MESSAGE = "Message: ";

  private final EvidenceBuilder builder;
  private final FailedSteps steps;
  private final Aggregation aggregation = new Aggregation();
  private final CountedList<FailedTest> tests;
  private final CountedList<String> flakes;

  /** The first word of the heading above the list of tests that is being read, if one is. */
  private @Nullable String list;

  /** The aggregated test that the line before named. */
  private @Nullable String aggregatedTest;

  private boolean passed;

  public JobLog(EvidenceBuilder builder) {
    this.builder = builder;
    this.steps = new FailedSteps(builder::source);
    this.tests = new CountedList<>(builder.limits(), builder.entry().path());
    this.flakes = new CountedList<>(builder.limits(), builder.entry().path());
  }

  /** A last line with no line break may be cut, and is not read. */
  public void line(String text, int number, boolean terminated) {
    if (!terminated || readListItem(text, number)) {
      return;
    }
    if (aggregatedTest != null) {
      String message = text.startsWith(MESSAGE) ? text.substring(MESSAGE.length()) : "";
      addTest(aggregatedTest, message, false, number - 1);
      aggregatedTest = null;
    }
    if (text.startsWith("Test Failed!")) {
      Matcher test = AGGREGATED_TEST.matcher(text);
      aggregatedTest = test.matches() ? test.group(1) : null;
    } else if (text.endsWith(":")) {
      Matcher heading = HEADING.matcher(text);
      list = heading.matches() ? heading.group(heading.group(1) != null ? 1 : 2) : null;
    }
    passed |= text.endsWith(PASSED);
    steps.line(text, number);
    aggregation.addLinks(text);
  }

  public void finish() {
    builder.jobReport(
        new JobReport(
            steps.list(), tests.handOver(), flakes.handOver(), aggregation.childRuns(), passed),
        InputFormat.BUILD_LOG);
  }

  /** Older releases list the names alone, which begin with a tag. Newer ones add a bullet. */
  private boolean readListItem(String text, int number) {
    if (list == null || text.isBlank()) {
      return list != null;
    }
    String item = text.strip();
    if (!item.startsWith("* ") && !item.startsWith("[")) {
      list = null;
      return false;
    }
    String name = item.replaceFirst("^\\* ", "");
    if (list.equals("Flaky")) {
      flakes.add(State.truncate(name));
    } else {
      addTest(name, "", list.equals("Informing"), number);
    }
    return true;
  }

  private void addTest(String name, String message, boolean informing, int number) {
    tests.add(
        new FailedTest(
            State.truncate(name.strip()),
            State.truncate(message.strip()),
            informing,
            Aggregation.runs(message),
            null,
            builder.source(number)));
  }
}
