package io.holdfast.testing;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Synthetic objects of OLM, in YAML. Times are as in {@link FakeMonitor}. */
public final class Olm {
  public static final String NAMESPACE = "openshift-operator-lifecycle-manager";

  /** The history of a healthy install at {@link FakeMonitor#START}. */
  public static final String INSTALL =
      "0s Pending/RequirementsUnknown, 0s InstallReady, 0s Installing, 1s Succeeded";

  private Olm() {}

  /**
   * The CSV packageserver. Its history has entries such as {@code 5m Failed/Reason message}, with
   * commas between.
   */
  public static String csv(String history) {
    List<String> entries =
        Stream.of(history.split(", ", -1))
            .map(
                entry -> {
                  String[] words = (entry + " ").split(" ", 3);
                  String[] state = (words[1] + "/").split("/", -1);
                  return "lastUpdateTime: '%s', message: '%s', phase: %s, reason: '%s'"
                      .formatted(FakeMonitor.at(words[0]), words[2].strip(), state[0], state[1]);
                })
            .toList();
    return """
    apiVersion: operators.coreos.com/v1alpha1
    kind: ClusterServiceVersion
    metadata:
      creationTimestamp: '%s'
      name: packageserver
      namespace: %s
    status: {conditions: [%s], %s}
    """
        .formatted(
            FakeMonitor.START,
            NAMESPACE,
            entries.stream()
                .skip(Math.max(0, entries.size() - 20))
                .map(entry -> "{" + entry + "}")
                .collect(Collectors.joining(", ")),
            entries.get(entries.size() - 1));
  }

  /** Rounds of InstallReady, Failed and Pending, one at each time. */
  public static String loop(String... times) {
    return "0s Pending"
        + Stream.of(times)
            .map(
                time ->
                    ", T InstallReady, T Failed/InstallComponentFailed it is invalid, T Pending"
                        .replace("T ", time + " "))
            .collect(Collectors.joining());
  }

  /** A revision that was created at the start, with a deadline of 10 minutes. */
  public static String revision(String kind, String lifecycle, String... conditions) {
    return Manifests.object(kind, "widgets-1", List.of(), conditions)
            .replace("metadata:\n", "metadata:\n  creationTimestamp: '" + FakeMonitor.START + "'\n")
        + "spec: {progressDeadlineMinutes: 10, lifecycleState: "
        + lifecycle
        + "}\n";
  }
}
