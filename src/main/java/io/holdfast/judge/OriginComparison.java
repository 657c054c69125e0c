package io.holdfast.judge;

import io.holdfast.evidence.Observation.SuiteRun;
import io.holdfast.recording.Recording;
import io.holdfast.recording.Window;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Our verdicts on one phase, beside those in origin's own JUnit for it.
 *
 * @param monitorRun null if the inputs lack the phase that the file is for
 * @param compared how many tests either has
 */
public record OriginComparison(
    FileLocation junit, @Nullable Integer monitorRun, int compared, List<Difference> differences) {
  /** How long before its monitor a suite may have started. */
  private static final Duration LEAD = Duration.ofMinutes(20);

  private static final String ABSENT = "absent";

  /** Each verdict is pass, flake, fail, skip, unknown or absent. */
  public record Difference(String test, String origin, String holdfast) {}

  /**
   * {@code narrowed} says that some tests were not asked for, so that their absence means nothing.
   */
  public static List<OriginComparison> of(
      List<SuiteRun> runs, Recording recording, List<Result> results, boolean narrowed) {
    if (results.stream().allMatch(result -> result.rule().suite() == null)) {
      return List.of();
    }
    return runs.stream()
        .filter(run -> !run.verdicts().isEmpty())
        .map(
            run -> {
              Integer phase = monitorRun(run, recording);
              Map<String, String> ours = new TreeMap<>();
              results.stream()
                  .filter(result -> phase != null && phase.equals(result.monitorRun()))
                  .forEach(
                      result ->
                          ours.put(result.name(recording.knowledge()), word(result.verdict())));
              Set<String> tests = new TreeSet<>(ours.keySet());
              if (!narrowed && phase != null) {
                tests.addAll(run.verdicts().keySet());
              }
              return new OriginComparison(
                  run.source(),
                  phase,
                  tests.size(),
                  tests.stream()
                      .map(
                          test ->
                              new Difference(
                                  test,
                                  run.verdicts().getOrDefault(test, ABSENT),
                                  ours.getOrDefault(test, ABSENT)))
                      .filter(one -> !one.origin().equals(one.holdfast()))
                      .toList());
            })
        .toList();
  }

  private static @Nullable Integer monitorRun(SuiteRun run, Recording recording) {
    List<Window.Part> phases = recording.window(Names.MONITORED).parts();
    for (int i = 0; i < phases.size(); i++) {
      Span span = phases.get(i).span();
      boolean fits =
          run.started() != null
              ? new Span(span.from() - Ticks.of(LEAD), span.to()).contains(Ticks.of(run.started()))
              : run.upgrade() == recording.upgradesIn(span);
      if (fits
          && (recording.watchedAll().max(span) > 0
              || !run.source().path().equals(phases.get(i).source().path()))) {
        return i + 1;
      }
    }
    return null;
  }

  private static String word(Verdict verdict) {
    return switch (verdict) {
      case EXCEPTED -> "flake";
      case SKIPPED -> "skip";
      case WARN, PASS -> "pass";
      case FAIL, UNKNOWN -> verdict.label();
    };
  }
}
