package io.holdfast.judge;

import io.holdfast.evidence.Observation.SuiteRun;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Window;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * holdfast's verdicts on one monitor run, compared with those in origin's own JUnit for it.
 *
 * @param monitorRun null if the inputs lack the monitor run that the file is for
 * @param compared how many tests either has
 */
public record OriginComparison(
    FileLocation junit, @Nullable Integer monitorRun, int compared, List<Difference> differences) {

  private static final String ABSENT = "absent";

  /** Each verdict is pass, flake, fail, skip, unknown or absent. */
  public record Difference(String test, String origin, String holdfast) {}

  /** If {@code narrowed}, only some tests were selected, so a missing one is no difference. */
  public static List<OriginComparison> of(
      List<SuiteRun> runs, Recording recording, List<Result> results, boolean narrowed) {
    if (results.stream().allMatch(result -> result.rule().suite() == null)) {
      return List.of();
    }
    return runs.stream()
        .filter(run -> !run.verdicts().isEmpty())
        .map(run -> compare(run, recording, results, narrowed))
        .toList();
  }

  private static OriginComparison compare(
      SuiteRun suite, Recording recording, List<Result> results, boolean narrowed) {
    Integer run = monitorRun(suite, recording);
    if (run == null) {
      return new OriginComparison(suite.source(), null, 0, List.of());
    }
    Map<String, String> ours = new TreeMap<>();
    results.stream()
        .filter(result -> run.equals(result.monitorRun()))
        .forEach(
            result ->
                ours.put(result.name(recording.knowledge()), originVerdict(result.verdict())));
    if (!narrowed) {
      suite.verdicts().keySet().forEach(test -> ours.putIfAbsent(test, ABSENT));
    }
    List<Difference> differences = new ArrayList<>();
    ours.forEach(
        (test, verdict) -> {
          String theirs = suite.verdicts().getOrDefault(test, ABSENT);
          if (!theirs.equals(verdict)) {
            differences.add(new Difference(test, theirs, verdict));
          }
        });
    return new OriginComparison(suite.source(), run, ours.size(), differences);
  }

  private static @Nullable Integer monitorRun(SuiteRun suite, Recording recording) {
    long lead = Ticks.of(recording.knowledge().evidence().origin().suiteStartsUpTo());
    List<Window.Part> runs = recording.window(Names.MONITORED).parts();
    for (int i = 0; i < runs.size(); i++) {
      Span span = runs.get(i).span();
      boolean fits =
          suite.started() != null
              ? new Span(span.from() - lead, span.to()).contains(Ticks.of(suite.started()))
              : suite.upgrade() == recording.upgradesIn(span);
      boolean sameFile = suite.source().path().equals(runs.get(i).source().path());
      if (fits && (recording.watchedAllOperators().max(span) > 0 || !sameFile)) {
        return i + 1;
      }
    }
    return null;
  }

  private static String originVerdict(Verdict verdict) {
    return switch (verdict) {
      case EXCEPTED -> "flake";
      case SKIPPED -> "skip";
      case WARN, PASS -> "pass";
      case FAIL, UNKNOWN -> verdict.label();
    };
  }
}
