package io.holdfast.read;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a monitor's output, whichever format it came in.
 *
 * @param origin the monitor that wrote it, or empty if that is not recorded
 * @param keys the locator
 * @param annotations the message's structured part; if empty, {@code text} is the whole message
 * @param span whether it is known to be a span, and not an instant
 */
record Interval(
    String origin,
    Map<String, String> keys,
    Map<String, String> annotations,
    String text,
    @Nullable Instant from,
    @Nullable Instant to,
    boolean span,
    int line) {

  /** The value of a key, in the locator. */
  String key(String name) {
    return keys.getOrDefault(name, "");
  }

  /** The value of an annotation, whether it is structured or leads the text. */
  String annotation(String name) {
    return (annotations.isEmpty() ? leadingPairs(text, key -> true) : annotations)
        .getOrDefault(name, "");
  }

  /** The {@code key/value} words at the start of a text, for as long as their keys are accepted. */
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

  /** Whether a locator can be of an operator, of ClusterVersion or of a node. */
  static boolean isOfInterest(Set<String> keys) {
    return keys.contains("clusteroperator")
        || keys.contains("clusterversion")
        || keys.contains("kind")
        || (keys.contains("node") && !keys.contains("pod"));
  }
}
