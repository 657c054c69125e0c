package io.holdfast.recording;

import io.holdfast.timeline.Span;
import io.holdfast.timeline.Truth;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the cluster as a whole.
 *
 * @param overall the facts of the whole recording
 * @param byMonitorRun the facts that hold instead during each monitored window, in time order
 */
public record Facts(SortedMap<String, String> overall, List<RunFacts> byMonitorRun) {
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

  /** The facts of one monitored window. */
  public record RunFacts(Span span, SortedMap<String, String> facts) {}

  /** The truth over time of a test of one fact, which answers null when it cannot judge. */
  public Truth test(String key, Function<String, @Nullable Boolean> test) {
    Truth.Builder builder = new Truth.Builder(grade(overall.get(key), test));
    byMonitorRun.forEach(phase -> builder.set(phase.span(), grade(phase.facts().get(key), test)));
    return builder.build();
  }

  private static int grade(@Nullable String value, Function<String, @Nullable Boolean> test) {
    Boolean holds = value == null ? null : test.apply(value);
    return holds == null ? Truth.UNKNOWN : holds ? Truth.TRUE : Truth.FALSE;
  }
}
