package io.holdfast.rules;

import static java.util.Objects.requireNonNull;

import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The signals that are no conditions: their values, their subjects, and the evidence that gives
 * them.
 */
public final class Signals {
  private static final List<String> STATUSES =
      List.of(Names.TRUE, Names.FALSE, Names.UNKNOWN, Names.ABSENT);
  private static final List<String> YES_OR_NO = List.of(Names.TRUE, Names.FALSE);
  private static final String MONITOR = "a CI job's interval file or build log";

  /** No values listed means any. */
  private record Plain(List<String> values, List<Kind> of, String evidence) {}

  private static final SortedMap<String, Plain> PLAIN = table();

  private Signals() {}

  private static SortedMap<String, Plain> table() {
    List<Kind> operator = List.of(Kind.CLUSTER_OPERATOR);
    List<Kind> cvo = List.of(Kind.CLUSTER_VERSION);
    List<Kind> csv = List.of(Kind.CLUSTER_SERVICE_VERSION);
    String versions = "operators' versions, from a monitor, events or objects";
    SortedMap<String, Plain> table = new TreeMap<>();
    table.put(
        Names.VERSION,
        new Plain(List.of(), List.of(Kind.CLUSTER_OPERATOR, Kind.CLUSTER_EXTENSION), versions));
    table.put(Names.UPDATED, new Plain(YES_OR_NO, operator, versions));
    table.put(
        Names.CVO,
        new Plain(
            List.of("Waiting", "Slow", "Blocked", Names.NONE),
            operator,
            "ClusterVersion's messages; in full from a monitor of 4.22 or later"));
    table.put(
        Names.IDLE,
        new Plain(YES_OR_NO, cvo, "every operator's progress, from a monitor or objects"));
    table.put(
        Names.FINISHES,
        new Plain(YES_OR_NO, cvo, "the upgrade's end, from a monitor or ClusterVersion"));
    table.put(
        Names.UPDATE,
        new Plain(
            List.of("Updating", "Drain", "OperatingSystemUpdate", "Reboot", Names.NONE),
            List.of(Kind.NODE),
            "node intervals, node events or Node objects"));
    table.put(
        Names.PHASE,
        new Plain(
            Stream.concat(Names.PHASES.stream(), Stream.of(Names.ABSENT)).toList(),
            csv,
            "CSV objects, which hold their last 20 steps"));
    table.put(Names.FAILS_EVERY, new Plain(List.of(), csv, "the events on CSVs"));
    table.put(
        Names.OVERDUE,
        new Plain(
            YES_OR_NO,
            List.of(Kind.CLUSTER_OBJECT_SET),
            "revision objects, and the time at which they were taken"));
    table.put(
        Names.LIFECYCLE,
        new Plain(
            List.of(Names.ACTIVE, "Paused", "Archived", "Deleting"),
            List.of(Kind.CLUSTER_OBJECT_SET, Kind.CLUSTER_EXTENSION),
            "OLM v1's objects"));
    table.put(Names.MONITOR + Names.AVAILABLE, new Plain(STATUSES, operator, MONITOR));
    table.put(Names.MONITOR + Names.DEGRADED, new Plain(STATUSES, operator, MONITOR));
    table.put(
        Names.MONITOR + Names.PROGRESSING,
        new Plain(List.of(Names.TRUE, Names.FALSE, Names.UNKNOWN, Names.NONE), operator, MONITOR));
    table.put(Names.MONITOR + Names.FAILING, new Plain(STATUSES, cvo, MONITOR));
    table.put(Names.MONITOR_ANY, new Plain(YES_OR_NO, operator, MONITOR));
    table.put(Names.MONITOR_SLOW, new Plain(YES_OR_NO, operator, MONITOR));
    table.put(
        Names.MONITOR_WAIT, new Plain(List.of("Now", "Between", Names.NONE), operator, MONITOR));
    table.put(Names.MONITOR_FAILED, new Plain(YES_OR_NO, cvo, MONITOR));
    return table;
  }

  public static Set<String> plain() {
    return PLAIN.keySet();
  }

  public static boolean isPlain(String signal) {
    return PLAIN.containsKey(signal);
  }

  /** None listed means any. */
  public static List<String> values(String signal) {
    return isPlain(signal) ? requireNonNull(PLAIN.get(signal)).values() : STATUSES;
  }

  /** A CSV has no conditions. */
  public static boolean isOf(String signal, Kind kind) {
    return isPlain(signal)
        ? requireNonNull(PLAIN.get(signal)).of().contains(kind)
        : !Kind.CLUSTER_SERVICE_VERSION.equals(kind);
  }

  /**
   * What an input must hold for a part of an expression to be known; empty if it has parts itself.
   */
  public static Optional<String> evidence(Expr part) {
    if (part instanceof Expr.OfSignal test) {
      return Optional.of(
          isPlain(test.signal())
              ? requireNonNull(PLAIN.get(test.signal())).evidence()
              : "conditions: their history from a monitor, a watch or a dump; their last state from"
                  + " objects");
    }
    if (part instanceof Expr.OfFact fact) {
      return Optional.of("the fact " + fact.key() + ", from the inputs or --fact");
    }
    if (!(part instanceof Expr.InWindow window)) {
      return Optional.empty();
    }
    return Optional.of(
        switch (window.name()) {
          case Names.UPGRADE -> "the upgrade's times, from markers or ClusterVersion";
          case Names.CAPTURE -> "the last state, from objects or a whole monitor's record";
          case Names.NODE_UPDATE -> "node intervals, node events or Node objects";
          case Names.POD_DISRUPTION -> "pod intervals, pod events, or Pod and Deployment objects";
          case Names.STREAMED -> "a watch stream, for the time before the capture";
          case Names.NEW -> "the subject's creation, if it is in the recording";
          default -> MONITOR;
        });
  }
}
