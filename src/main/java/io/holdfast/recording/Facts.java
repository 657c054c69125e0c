package io.holdfast.recording;

import io.holdfast.timeline.Basis;
import io.holdfast.timeline.FileLocation;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Truth;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Facts about the cluster as a whole, such as its platform and its release.
 *
 * @param byMonitorRun the facts that replace {@code overall} during each monitor run, in time order
 */
public record Facts(SortedMap<String, String> overall, List<MonitorRunFacts> byMonitorRun) {
  public static final String TOPOLOGY = "topology";
  public static final String PLATFORM = "platform";
  public static final String ARCHITECTURE = "architecture";
  public static final String NETWORK = "network";
  public static final String FROM_VERSION = "fromVersion";
  public static final String TO_VERSION = "toVersion";
  public static final String RELEASE = "release";
  public static final String UPGRADE_KIND = "upgradeKind";
  public static final String UPGRADE_RESULT = "upgradeResult";
  public static final String UPGRADE_COUNT = "upgradeCount";
  public static final String DATE = "date";

  /** The version to which the user means to upgrade, and the kind of upgrade that this would be. */
  public static final String TARGET = "target";

  public static final String TARGET_KIND = "targetKind";

  /** The facts that inputs can supply. Users may give any other. */
  public static final List<String> KNOWN =
      List.of(
          TOPOLOGY,
          PLATFORM,
          ARCHITECTURE,
          NETWORK,
          FROM_VERSION,
          TO_VERSION,
          RELEASE,
          UPGRADE_KIND,
          UPGRADE_RESULT,
          UPGRADE_COUNT,
          DATE);

  /** The facts of one monitor run. */
  public record MonitorRunFacts(Span span, SortedMap<String, String> facts) {}

  /** Applies a test to one fact. The test returns null for a value that it cannot judge. */
  public Truth test(String key, Function<String, @Nullable Boolean> test) {
    Truth.Builder builder = new Truth.Builder(grade(overall.get(key), test));
    byMonitorRun.forEach(run -> builder.set(run.span(), grade(run.facts().get(key), test)));
    return builder.build();
  }

  /** A fact's value over time. */
  public Signal asSignal(String key) {
    List<Segment> ofRuns =
        byMonitorRun.stream().flatMap(run -> segment(run.span(), run.facts().get(key))).toList();
    Signal elsewhere = new Signal(segment(Span.ALWAYS, overall.get(key)).toList());
    return elsewhere
        .without(byMonitorRun.stream().map(MonitorRunFacts::span).toList())
        .overlaid(ofRuns);
  }

  private static Stream<Segment> segment(Span span, @Nullable String value) {
    return Stream.ofNullable(value)
        .map(known -> new Segment(span, State.of(known), Basis.OBSERVED, FileLocation.of("")));
  }

  private static int grade(@Nullable String value, Function<String, @Nullable Boolean> test) {
    Boolean holds = value == null ? null : test.apply(value);
    return holds == null ? Truth.UNKNOWN : holds ? Truth.TRUE : Truth.FALSE;
  }
}
