package io.holdfast.read.monitor;

import io.holdfast.read.core.PodStepCollector;
import io.holdfast.read.syntax.ConditionText;
import io.holdfast.timeline.State;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a monitor's output, whichever format it came in.
 *
 * @param origin the monitor that wrote it, or empty if that is not recorded
 * @param keys the locator
 * @param annotations the message's structured part; if empty, {@code text} is the whole message
 * @param span whether it is known to be a span, and not an instant
 * @param warning whether its level is above Info, as that of a Warning event is; null if not
 *     recorded
 */
public record Interval(
    String origin,
    Map<String, String> keys,
    Map<String, String> annotations,
    String text,
    @Nullable Instant from,
    @Nullable Instant to,
    boolean span,
    int line,
    @Nullable Boolean warning) {

  private static final List<String> WORKLOADS = List.of("deployment", "replicaset", "daemonset");
  private static final List<String> SUBJECTS =
      List.of("clusteroperator", "clusterversion", "clusterserviceversion", "kind", "machine");

  /** The keys of a locator that show an alert or a backend. */
  private static final List<String> OCCURRENCES =
      List.of("alert", BackendOutages.KEY, "disruption");

  /**
   * Together with {@code pod}, {@code node} and {@code alert}, the keys that {@link #isOfInterest}
   * looks at.
   */
  public static final List<String> SUBJECT_AND_WORKLOAD_KEYS =
      Stream.concat(WORKLOADS.stream(), SUBJECTS.stream()).toList();

  private static final Pattern EXCEPTION = Pattern.compile(" \\(exception: [^\\n]*\\)\\s*$");

  String key(String name) {
    return keys.getOrDefault(name, "");
  }

  /** The value of an annotation, whether it is structured or leads the text. */
  public String annotation(String name) {
    return (annotations.isEmpty() ? leadingPairs(text, key -> true) : annotations)
        .getOrDefault(name, "");
  }

  /** Parses the leading {@code key/value} words, up to the first key that is not accepted. */
  static Map<String, String> leadingPairs(String text, Predicate<String> accepted) {
    Map<String, String> pairs = new LinkedHashMap<>();
    int start = 0;
    while (start < text.length()) {
      int space = text.indexOf(' ', start);
      String word = text.substring(start, space < 0 ? text.length() : space);
      int slash = word.indexOf('/');
      if (slash <= 0
          || !accepted.test(word.substring(0, slash))
          || pairs.containsKey(word.substring(0, slash))) {
        break;
      }
      pairs.put(word.substring(0, slash), word.substring(slash + 1));
      start += word.length() + 1;
    }
    return pairs;
  }

  /** The condition that the interval reports, without the exception that origin may append. */
  @Nullable ConditionText condition() {
    String message =
        text.contains(" (exception: ") ? EXCEPTION.matcher(text).replaceFirst("") : text;
    String type = annotations.getOrDefault("condition", "");
    String status = ConditionText.status(annotations.getOrDefault("status", ""));
    return type.isEmpty() || status == null
        ? ConditionText.parse(message, span)
        : ConditionText.annotated(type, new State(status, annotation("reason"), message));
  }

  String namespace() {
    return keys.getOrDefault("namespace", key("ns"));
  }

  /** The name of the Deployment, ReplicaSet or DaemonSet that it is about; empty if none. */
  String workload() {
    return WORKLOADS.stream().map(this::key).filter(name -> !name.isEmpty()).findFirst().orElse("");
  }

  /** Whether a locator, given as a lookup of its keys, may name a subject or a subject's pod. */
  public static boolean isOfInterest(Function<String, @Nullable String> keys) {
    if (hasAny(keys, OCCURRENCES)) {
      return true;
    }
    if (keys.apply("pod") != null || hasAny(keys, WORKLOADS)) {
      return PodStepCollector.isTrackedNamespace(
          Objects.toString(keys.apply("namespace"), Objects.toString(keys.apply("ns"), "")));
    }
    return keys.apply("node") != null || keys.apply("hmsg") != null || hasAny(keys, SUBJECTS);
  }

  private static boolean hasAny(Function<String, @Nullable String> keys, List<String> names) {
    for (String name : names) {
      if (keys.apply(name) != null) {
        return true;
      }
    }
    return false;
  }
}
