package io.holdfast.judge;

import io.holdfast.evidence.Input;
import io.holdfast.evidence.InputFormat;
import io.holdfast.recording.Recording;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Names evidence that the reader can get. Only a CI job has interval files and build logs. */
public final class EvidenceAdvice {
  private static final Set<InputFormat> OF_CI =
      EnumSet.of(
          InputFormat.BUILD_LOG,
          InputFormat.CLUSTER_DATA,
          InputFormat.INTERVALS,
          InputFormat.LINK,
          InputFormat.MONITOR_TEXT,
          InputFormat.ORIGIN_JUNIT);
  private static final Pattern INTERVAL_FILES =
      Pattern.compile("e2e-events_\\*\\.json(?: of [\\d.]++ or later)?(?:, or build-log\\.txt)?");
  private static final String HISTORY = "a history from holdfast watch or Prometheus";

  private static final String MORE_THAN_SAMPLES =
      "holdfast watch, which also sees what lies between samples";

  private static final Pattern ANY_WATCH =
      Pattern.compile(HISTORY + "|a monitor's record of the rest|a watch(?=[;)])");

  private EvidenceAdvice() {}

  public static List<Result> suitedTo(Recording recording, List<Result> results) {
    if (recording.inputs().stream().map(Input::format).anyMatch(OF_CI::contains)) {
      return results;
    }
    Map<String, String> reworded = new HashMap<>();
    String fromWatch =
        !recording.watch().gaps().isEmpty() ? "a watch with no gap" : "a watch of the whole time";
    boolean watched =
        recording.inputs().stream().anyMatch(input -> input.format() == InputFormat.WATCH)
            && recording.captureTimeKnown()
            && recording.watched().max() > 0;
    boolean sampled =
        recording.inputs().stream().anyMatch(input -> input.format() == InputFormat.METRICS);
    UnaryOperator<String> reword =
        detail ->
            watched
                ? ANY_WATCH.matcher(outsideCi(detail)).replaceAll(fromWatch)
                : sampled ? besideSamples(outsideCi(detail)) : outsideCi(detail);
    return results.stream()
        .map(result -> withDetail(result, reworded.computeIfAbsent(result.detail(), reword)))
        .toList();
  }

  private static Result withDetail(Result result, String detail) {
    return detail.equals(result.detail())
        ? result
        : new Result(
            result.rule(),
            result.decidingCase(),
            result.subject(),
            result.monitorRun(),
            result.verdict(),
            result.basis(),
            detail,
            result.violations(),
            result.uncertainty());
  }

  private static String besideSamples(String detail) {
    return ANY_WATCH
        .matcher(detail)
        .replaceAll(MORE_THAN_SAMPLES)
        .replace(MORE_THAN_SAMPLES + "; " + MORE_THAN_SAMPLES, MORE_THAN_SAMPLES);
  }

  private static String outsideCi(String detail) {
    return INTERVAL_FILES
        .matcher(detail)
        .replaceAll(HISTORY)
        .replace(HISTORY + "; " + HISTORY, HISTORY)
        .replace("cluster-data_*.json, or ", "");
  }
}
