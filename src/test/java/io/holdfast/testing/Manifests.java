package io.holdfast.testing;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Synthetic cluster objects in YAML. Times are as in {@link FakeMonitor}, or "old" for the install.
 */
public final class Manifests {
  private static final Instant INSTALLED = FakeMonitor.START.minus(Duration.ofDays(1));

  private Manifests() {}

  /** A healthy operator, except for conditions such as {@code "Degraded=True 70m Reason"}. */
  public static String operator(String name, String version, String... conditions) {
    return object(
            "ClusterOperator",
            name,
            List.of("Available=True old", "Degraded=False old", "Progressing=False old"),
            conditions)
        + "  versions:\n  - {name: operator, version: "
        + version
        + "}\n";
  }

  /**
   * ClusterVersion in an upgrade from 4.20.1 that began at 10s; {@code done} is null if it runs.
   */
  public static String clusterVersion(String to, String done, String... conditions) {
    String progressing = done == null ? "Progressing=True 10s" : "Progressing=False " + done;
    return object(
            "ClusterVersion",
            "version",
            List.of("Available=True old", "Failing=False old", progressing),
            conditions)
        + "  history:\n"
        + "  - {state: %s, version: %s, startedTime: '%s', completionTime: %s}\n"
            .formatted(
                done == null ? "Partial" : "Completed",
                to,
                FakeMonitor.at("10s"),
                done == null ? "null" : FakeMonitor.at(done))
        + "  - {state: Completed, version: 4.20.1, startedTime: '%s', completionTime: '%s'}\n"
            .formatted(INSTALLED.minusSeconds(1800), INSTALLED.plusSeconds(60));
  }

  public static String documents(String... objects) {
    return String.join("---\n", objects);
  }

  /** A List as oc prints it, with its kind after its items. */
  public static String list(String... objects) {
    return Stream.of(objects)
        .map(object -> "- " + object.indent(2).substring(2))
        .collect(Collectors.joining("", "apiVersion: v1\nitems:\n", "kind: List\n"));
  }

  /** An object with its usual conditions, each replaced by the given one of its type. */
  public static String object(String kind, String name, List<String> usual, String... conditions) {
    Map<String, String> byType = new TreeMap<>();
    Stream.concat(usual.stream(), Stream.of(conditions))
        .forEach(
            condition -> byType.put(condition.substring(0, condition.indexOf('=')), condition));
    StringBuilder yaml =
        new StringBuilder(
            "apiVersion: v1\nkind: "
                + kind
                + "\nmetadata:\n  name: "
                + name
                + "\nstatus:\n  conditions:\n");
    for (String condition : byType.values()) {
      String[] words = (condition.replaceFirst("=", " ") + "  ").split(" ", 5);
      Instant since = words[2].equals("old") ? INSTALLED : FakeMonitor.at(words[2]);
      yaml.append(
          "  - lastTransitionTime: '%s'\n    message: '%s'\n    reason: '%s'\n    status: '%s'\n    type: %s\n"
              .formatted(since, words[4].strip(), words[3], words[1], words[0]));
    }
    return yaml.toString();
  }
}
