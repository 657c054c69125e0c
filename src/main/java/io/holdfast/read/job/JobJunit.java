package io.holdfast.read.job;

import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.JobReport;
import io.holdfast.evidence.JobReport.FailedTest;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.FileNames;
import io.holdfast.timeline.State;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Sorts the test cases of one JUnit file into failed steps, failed tests and flakes. */
public final class JobJunit {
  /** The suite in which ci-operator has a case for each step. */
  private static final String STEPS_SUITE = "step graph";

  /** The suite of holdfast's own report, which is not the job's. */
  private static final String OWN_SUITE = "holdfast";

  private static final Pattern CONTAINER =
      Pattern.compile("Run multi-stage test (\\S++) - (\\S++) container \\S++");
  private static final Pattern GO_SOURCE = Pattern.compile("^fail \\[[^\\]]*+\\]: ");
  private static final int MESSAGE_LINES = 3;

  private final EvidenceBuilder builder;
  private final FailedSteps steps;
  private final Aggregation aggregation = new Aggregation();

  /** The keys are a suite, a class and a name. */
  private final Map<List<String>, FailedTest> failed = new LinkedHashMap<>();

  private final Set<List<String>> passed = new HashSet<>();

  public JobJunit(EvidenceBuilder builder) {
    this.builder = builder;
    this.steps = new FailedSteps(builder::source);
  }

  public void passed(String suite, String className, String name) {
    passed.add(List.of(suite, className, name));
  }

  /** The output of any case, in which an aggregated job links to its child runs. */
  public void output(String text) {
    aggregation.addLinks(text);
  }

  public void failed(
      String suite, String className, String name, String text, boolean informing, int line) {
    if (suite.equals(STEPS_SUITE)) {
      failedStep(name, text, line);
    } else if (!suite.equals(OWN_SUITE)) {
      String message = summary(text);
      builder.limits().changes(1, builder.entry().path());
      failed.putIfAbsent(
          List.of(suite, className, name),
          new FailedTest(
              State.truncate(name.strip()),
              message,
              informing,
              Aggregation.runs(message),
              FileNames.timestamp(builder.entry()),
              builder.source(line)));
    }
  }

  /** Call it only for a whole file: in one that is cut, the passed case of a flake may be lost. */
  public void finish() {
    List<FailedTest> tests = new ArrayList<>();
    List<String> flakes = new ArrayList<>();
    failed.forEach(
        (key, test) -> {
          if (passed.contains(key)) {
            flakes.add(test.name());
          } else {
            tests.add(test);
          }
        });
    builder.jobReport(
        new JobReport(steps.list(), tests, flakes, aggregation.childRuns(), false),
        InputFormat.ORIGIN_JUNIT);
  }

  private void failedStep(String name, String text, int line) {
    Matcher container = CONTAINER.matcher(name);
    if (!name.startsWith("Run multi-stage ")) {
      steps.add(name, summary(text), line);
    } else if (!name.contains("-observers-")) {
      // An observer runs beside the steps, and is killed when one of them fails.
      text.lines().forEach(one -> steps.line(one, line));
      if (container.matches()) {
        steps.podEnded(FailedSteps.stepOf(container.group(1), container.group(2)), line);
      }
    }
  }

  /** The first lines that have text, without the place in the test's source. */
  private static String summary(String text) {
    String first =
        text.lines()
            .map(String::strip)
            .filter(one -> !one.isEmpty())
            .limit(MESSAGE_LINES)
            .collect(Collectors.joining("\n"));
    return State.truncate(GO_SOURCE.matcher(first).replaceFirst(""));
  }
}
