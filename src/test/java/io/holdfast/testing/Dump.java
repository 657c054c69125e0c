package io.holdfast.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.holdfast.timeline.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A synthetic must-gather, taken at minute 100 after an upgrade that ended at minute 90. Times are
 * as in {@link FakeMonitor}. Its events and its log are those of the operator etcd.
 */
public final class Dump {
  public static final String CONFIG = "cluster-scoped-resources/config.openshift.io/";
  public static final String EVENTS = "namespaces/openshift-etcd-operator/core/events.yaml";
  public static final String LOG =
      "namespaces/openshift-etcd-operator/pods/etcd-operator-1/op/op/logs/current.log";

  private final Map<String, byte[]> files = new LinkedHashMap<>();
  private final List<String> events = new ArrayList<>();
  private final StringBuilder log = new StringBuilder();

  public Dump() {
    file(CONFIG + "clusterversions/version.yaml", Manifests.clusterVersion("4.21.0", "90m"));
    operator("etcd");
    file(
        "timestamp",
        "2026-03-01 12:38:30.25 +0100 CET m=+0.1\n2026-03-01 12:40:00.5 +0100 CET m=+90.3\n");
  }

  public Dump file(String path, String text) {
    return file(path, text.getBytes(UTF_8));
  }

  public Dump file(String path, byte[] bytes) {
    files.put(path, bytes);
    return this;
  }

  public Dump operator(String name, String... conditions) {
    return file(
        CONFIG + "clusteroperators/" + name + ".yaml",
        Manifests.operator(name, "4.21.0", conditions));
  }

  /** library-go's message for a change to a state such as {@code Degraded=True}. */
  public static String statusMessage(String state, String message) {
    String[] parts = state.split("=", 2);
    return "Status for clusteroperator/etcd changed: %s changed from %s to %s (\"%s\")"
        .formatted(parts[0], Names.opposite(parts[1]), parts[1], message);
  }

  public Dump event(String state, String time) {
    return repeatedEvent(state, "said at " + time, 1, time, time);
  }

  public Dump repeatedEvent(String state, String message, int count, String first, String last) {
    return event(
        "OperatorStatusChanged",
        "Deployment",
        "operator",
        statusMessage(state, message),
        count,
        first,
        last);
  }

  public Dump event(
      String reason, String kind, String name, String text, int count, String first, String last) {
    events.add(
        """
        apiVersion: v1
        count: %d
        firstTimestamp: "%s"
        involvedObject: {kind: %s, name: %s}
        kind: Event
        lastTimestamp: "%s"
        message: '%s'
        metadata: {name: %s.%016x}
        reason: %s
        """
            .formatted(
                count,
                FakeMonitor.at(first),
                kind,
                name,
                FakeMonitor.at(last),
                text,
                name.replaceFirst(",.*", ""),
                FakeMonitor.at(first).getEpochSecond() * 1_000_000_000 + events.size(),
                reason));
    return file(EVENTS, Manifests.list(events.toArray(String[]::new)));
  }

  /** Logs the diff that library-go prints before a status update, which may then fail. */
  public Dump logDiff(String state, String reason, String since, String time) {
    String[] parts = state.split("=", 2);
    return line(
        time,
        ("status_controller.go:225] clusteroperator/etcd diff"
                + " {\"status\":{\"conditions\":[{\"lastTransitionTime\":\"%s\","
                + "\"message\":\"%s\",\"reason\":\"%s\",\"status\":\"%s\",\"type\":\"%s\"}]}}")
            .formatted(FakeMonitor.at(since), reason, reason, parts[1], parts[0]));
  }

  /** Logs the two lines of a successful status update. */
  public Dump logUpdate(String state, String reason, String time) {
    return logDiff(state, reason, time, time).logEvent(time, statusMessage(state, reason));
  }

  public Dump logEvent(String time, String text) {
    return line(
        time,
        "event.go:377] Event(v1.ObjectReference{Kind:\"Deployment\"}): type: 'Normal' reason:"
            + " 'OperatorStatusChanged' "
            + text);
  }

  private Dump line(String time, String text) {
    String at = FakeMonitor.at(time).toString();
    log.append("%s I0301 %s.000000       1 %s\n".formatted(at, at.substring(11, 19), text));
    return file(LOG, log.toString());
  }

  public String text(String path) {
    return new String(files.get(path), UTF_8);
  }

  /** The files, with a prefix before each path. */
  public Map<String, byte[]> under(String root) {
    Map<String, byte[]> moved = new LinkedHashMap<>();
    files.forEach((path, bytes) -> moved.put(root + path, bytes));
    return moved;
  }

  public Path writeTo(Path folder) {
    files.forEach(new Scratch(folder)::write);
    return folder;
  }
}
