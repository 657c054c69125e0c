package io.holdfast.read.job;

import io.holdfast.evidence.JobReport.FailedStep;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.State;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds the failed steps in what ci-operator writes, in its log or in its JUnit. */
final class FailedSteps {
  private static final Pattern POD =
      Pattern.compile("\"([\\w.-]++)\" pod \"([\\w.-]++)\" failed: ");
  private static final Pattern STEP_ENDED = Pattern.compile("\\] Step ([\\w.-]++) failed after ");
  private static final String STEP_STARTED = "] Running step ";
  private static final Pattern OTHER_STEP =
      Pattern.compile("\\* could not run steps: step (\\S++) failed: (.*+)");
  private static final Pattern TIMEOUT =
      Pattern.compile("Process did not finish before \\S++ timeout");
  private static final Pattern ERROR =
      Pattern.compile(
          "(?:time=\"[^\"]*+\" )?level=(?:fatal|error) msg=(?:\"Command failed\""
              + " error=)?(.++)|"
              + "(?:error running options: .*)?(?i:error|fatal)(?:: | (?=[a-z]))(.++)");

  /** The wrapper of every step says this of any failure. */
  private static final String WRAPPER_ERROR = "failed to execute wrapped command";

  /** How a reason says no more than that the step's command failed. */
  private static final String COMMAND_FAILED = "(failed containers: ";

  /** An error further than this many lines from the end of a step's output is not its cause. */
  private static final int ERROR_REACH = 30;

  private final IntFunction<FileLocation> location;

  /** The steps that ci-operator's summary names. They are those that failed the job. */
  private final Map<String, FailedStep> summary = new LinkedHashMap<>();

  /** The steps that failed on the way, among them those that may fail. */
  private final Map<String, FailedStep> ended = new LinkedHashMap<>();

  /** The step of the summary whose last output is being quoted. */
  private @Nullable FailedStep quoted;

  private @Nullable FailedStep running;

  /** The error on the last line that had one. */
  private String errorLine = "";

  private String lastError = "";
  private boolean timedOut;
  private int linesSinceError;

  FailedSteps(IntFunction<FileLocation> location) {
    this.location = location;
  }

  void line(String text, int number) {
    linesSinceError++;
    if (text.contains(STEP_STARTED) && !timedOut) {
      running =
          step(
              StringUtils.stripEnd(StringUtils.substringAfter(text, STEP_STARTED), ". "),
              "",
              number);
    }
    if (text.contains(" failed") && readFailure(text, number)) {
      lastError = "";
      timedOut = false;
    } else if (text.startsWith("Link to step")) {
      quoted = null;
    } else if (readError(text) && quoted != null) {
      summary.put(quoted.name(), new FailedStep(quoted.name(), lastError, quoted.source()));
    }
  }

  /** Adds a step that failed the job. */
  void add(String name, String message, int number) {
    summary.putIfAbsent(name, step(name, message, number));
  }

  /** Ends the output of a step's pod, which failed. */
  void podEnded(String name, int number) {
    ended.putIfAbsent(
        name, step(name, timedOut || linesSinceError <= ERROR_REACH ? lastError : "", number));
    lastError = "";
    timedOut = false;
  }

  /** If the whole job ran out of time, ci-operator was stopped before it could name the step. */
  List<FailedStep> list() {
    if (summary.isEmpty() && timedOut && running != null) {
      return List.of(new FailedStep(running.name(), lastError, running.source()));
    }
    return List.copyOf((summary.isEmpty() ? ended : summary).values());
  }

  /** A step's pod is named after the job's target and the step. */
  static String stepOf(String target, String pod) {
    return pod.startsWith(target + "-") ? pod.substring(target.length() + 1) : pod;
  }

  private boolean readFailure(String text, int number) {
    Matcher pod = POD.matcher(text);
    if (pod.find()) {
      String name = stepOf(pod.group(1), pod.group(2));
      String reason = text.substring(pod.end()).strip().replaceFirst(":$", "");
      boolean commandFailed = reason.contains(COMMAND_FAILED);
      FailedStep earlier = ended.getOrDefault(pod.group(2), ended.get(name));
      add(name, !commandFailed ? reason : earlier == null ? "" : earlier.message(), number);
      quoted = commandFailed ? summary.get(name) : null;
      while (pod.find()) {
        add(stepOf(pod.group(1), pod.group(2)), "", number);
        quoted = null;
      }
      return true;
    }
    Matcher end = STEP_ENDED.matcher(text);
    if (end.find()) {
      podEnded(end.group(1), number);
      return true;
    }
    Matcher other = OTHER_STEP.matcher(text.strip());
    if (other.matches()) {
      add(other.group(1), other.group(2), number);
    }
    return other.matches();
  }

  /** Returns whether the line is an error. The errors after a timeout only follow from it. */
  private boolean readError(String text) {
    if (timedOut
        || !(text.contains("rror")
            || text.contains("atal")
            || text.startsWith("ERROR")
            || text.startsWith("FATAL"))) {
      return false;
    }
    Matcher timeout = TIMEOUT.matcher(text);
    Matcher error = ERROR.matcher(text);
    timedOut = text.startsWith("{") && timeout.find();
    if (!timedOut && (!error.matches() || text.contains(WRAPPER_ERROR))) {
      return false;
    }
    String message = timedOut ? timeout.group() : error.group(error.group(1) != null ? 1 : 2);
    // The last of several errors is often only their summary, so the one before it is kept too.
    String before =
        linesSinceError == 1 && !timedOut && !lastError.isEmpty() ? errorLine + "; " : "";
    errorLine = message.strip().replaceFirst("^\"(.*)\"$", "$1");
    lastError = State.truncate(before + errorLine);
    linesSinceError = 0;
    return true;
  }

  private FailedStep step(String name, String message, int number) {
    return new FailedStep(name, State.truncate(message), location.apply(number));
  }
}
