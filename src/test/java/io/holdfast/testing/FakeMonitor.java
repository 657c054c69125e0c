package io.holdfast.testing;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.holdfast.timeline.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A synthetic monitor run, which can be written in each format that CI has. Times are durations
 * after its start, such as {@code 70m14s}.
 */
public final class FakeMonitor {
  public static final Instant START = Instant.parse("2026-03-01T10:00:00Z");

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final DateTimeFormatter LINE_TIME =
      DateTimeFormatter.ofPattern("MMM dd HH:mm:ss.SSS", Locale.ENGLISH).withZone(ZoneOffset.UTC);
  private static final DateTimeFormatter GO_TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS '+0000 UTC m=+1.5'", Locale.ENGLISH)
          .withZone(ZoneOffset.UTC);
  private static final String MONITOR = "ClusterOperatorMonitor";

  private final List<Item> items = new ArrayList<>();
  private final Instant start;
  private final Instant stop;

  private record Item(
      String source,
      String key,
      String name,
      Map<String, String> annotations,
      String text,
      Instant from,
      Instant to) {
    boolean isSpan() {
      return source.endsWith("State") || source.equals("E2ETest");
    }

    String message(char generation) {
      String reason =
          annotations.getOrDefault("reason", "").isEmpty()
              ? ""
              : "reason/" + annotations.get("reason") + " ";
      if (generation == 'A' && annotations.containsKey("condition")) {
        String head =
            "condition/"
                + annotations.get("condition")
                + " status/"
                + annotations.get("status")
                + " ";
        return head + (isSpan() ? "reason/" : reason + "changed: ") + text;
      }
      return (new TreeMap<>(annotations)
                  .entrySet().stream()
                      .filter(entry -> !entry.getValue().isEmpty())
                      .map(entry -> entry.getKey() + "/" + entry.getValue() + " ")
                      .collect(Collectors.joining())
              + text)
          .strip();
    }
  }

  private FakeMonitor(Instant start, Instant stop) {
    this.start = start;
    this.stop = stop;
    items.add(new Item("E2ETest", "e2e-test", "synthetic", Map.of(), "passed", start, stop));
  }

  /** A monitor run that records no change. */
  public static FakeMonitor monitored(String from, String to) {
    return new FakeMonitor(at(from), at(to));
  }

  /** 100 monitored minutes, with an upgrade to 4.21 until minute 90 and machine-config 60 to 85. */
  public static FakeMonitor upgrade() {
    return upgrade("4.20.1", "4.21.0");
  }

  public static FakeMonitor upgrade(String from, String to) {
    return monitored("0s", "100m")
        .marker("UpgradeStarted", "10s")
        .clusterVersion("Progressing", "True", "Working towards " + to, "10s")
        .abnormalSpan("machine-config", "Progressing=True", "", "60m", "85m")
        .version("machine-config", from, to, "85m")
        .clusterVersion("Progressing", "False", "Cluster version is " + to, "90m")
        .marker("UpgradeComplete", "90m");
  }

  public static Instant at(String offset) {
    return START.plus(Durations.parse(offset));
  }

  /** Adds a span in which a condition is abnormal; {@code to} is null if it never recovers. */
  public FakeMonitor abnormalSpan(
      String operator, String state, String reason, String from, String to) {
    String type = state.substring(0, state.indexOf('='));
    change(operator, state, reason, from);
    Item onset = items.get(items.size() - 1);
    String text = to == null ? onset.text() + " " + onset.text() : onset.text();
    items.add(
        new Item(
            "OperatorState",
            "clusteroperator",
            operator,
            onset.annotations(),
            text,
            at(from),
            to == null ? stop : at(to)));
    return to == null
        ? this
        : change(
            operator, type + (type.equals("Available") ? "=True" : "=False"), "AsExpected", to);
  }

  public FakeMonitor change(String operator, String state, String reason, String time) {
    return change(operator, state, reason, "synthetic \"" + state + "\"\nsecond line", time);
  }

  public FakeMonitor change(
      String operator, String state, String reason, String message, String time) {
    String[] parts = state.split("=", 2);
    return instant(
        MONITOR,
        "clusteroperator",
        operator,
        Map.of("condition", parts[0], "status", parts[1], "reason", reason),
        message,
        time);
  }

  public FakeMonitor version(String operator, String from, String to, String time) {
    return operatorMessage(
        operator, "versions: operand 1 -> 2, operator " + from + " -> " + to, time);
  }

  public FakeMonitor operatorMessage(String operator, String text, String time) {
    return instant(MONITOR, "clusteroperator", operator, Map.of(), text, time);
  }

  /** A condition of ClusterVersion, in the format of monitors up to 4.20. */
  public FakeMonitor clusterVersion(String type, String status, String message, String time) {
    return instant(
        MONITOR,
        "clusterversion",
        "version",
        Map.of(),
        "changed " + type + " to " + status + ": " + message,
        time);
  }

  /** ClusterVersion's Progressing, in the format of monitors from 4.22. */
  public FakeMonitor cvoProgressing(String status, String message, String time) {
    Map<String, String> annotations = Map.of("condition", "Progressing", "status", status);
    return instant(
        MONITOR,
        "clusterversion",
        "version",
        annotations,
        "changed to Progressing=" + status + ": " + message,
        time);
  }

  public FakeMonitor marker(String reason, String time) {
    return instant(
        "KubeEvent",
        "clusterversion",
        "cluster",
        Map.of("reason", reason),
        "image/synthetic",
        time);
  }

  public FakeMonitor nodeEvent(String node, String reason, String time) {
    return instant("KubeEvent", "node", node, Map.of("reason", reason), "synthetic", time);
  }

  /** A monitor's record of a pod in OLM's namespace. {@code reason} may end in {@code /cause}. */
  public FakeMonitor pod(String pod, String node, String reason, String time) {
    String[] parts = (reason + "/").split("/", -1);
    return instant(
        "PodMonitor",
        "pod",
        pod + " namespace/" + Olm.NAMESPACE + " node/" + node,
        Map.of("reason", parts[0], "cause", parts[1]),
        "",
        time);
  }

  /** An event on a CSV or a workload in OLM's namespace. */
  public FakeMonitor event(String key, String name, String reason, String text, String time) {
    return instant(
        "KubeEvent",
        key,
        name + " namespace/" + Olm.NAMESPACE,
        Map.of("reason", reason),
        text,
        time);
  }

  public FakeMonitor nodeStep(String node, String phase, String from, String to) {
    items.add(
        new Item(
            "NodeState",
            "node",
            node,
            Map.of("reason", "NodeUpdate", "phase", phase),
            "synthetic",
            at(from),
            at(to)));
    return this;
  }

  /**
   * Any item. {@code locator} has words such as {@code pod/dns-1}, and {@code annotations} words
   * such as {@code count=2}.
   */
  public FakeMonitor item(
      String source, String locator, String annotations, String text, String from, String to) {
    Map<String, String> pairs =
        Stream.of(annotations.split(" ", -1))
            .map(pair -> pair.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    String[] first = locator.split("/", 2);
    items.add(new Item(source, first[0], first[1], pairs, text, at(from), at(to)));
    return this;
  }

  private FakeMonitor instant(
      String source,
      String key,
      String name,
      Map<String, String> annotations,
      String text,
      String time) {
    items.add(new Item(source, key, name, annotations, text, at(time), at(time)));
    return this;
  }

  private Stream<Item> sorted() {
    return items.stream().sorted(Comparator.comparing(Item::from));
  }

  /**
   * An interval file of generation A (strings only), B (strings and structured fields) or C
   * (structured fields only).
   */
  public String intervals(char generation) {
    return wrap(sorted().map(item -> json(item, generation)));
  }

  /** A chart's interval file, which has spans but no single changes. */
  public String spansOnly() {
    return wrap(sorted().filter(Item::isSpan).map(item -> json(item, 'C')));
  }

  public String itemPerLine() {
    return sorted().map(item -> json(item, 'C') + "\n").collect(Collectors.joining());
  }

  public String textLines() {
    return sorted().map(item -> line(item) + "\n").collect(Collectors.joining());
  }

  public String buildLog() {
    String printed = "time=\"" + stop.truncatedTo(ChronoUnit.SECONDS) + "\" level=info msg=";
    String pass =
        sorted()
            .filter(item -> item.source().equals(MONITOR))
            .map(
                item ->
                    printed
                        + "\"operator status: processing event\" event="
                        + JSON.valueToTree(line(item))
                        + " operator=\n"
                        + printed
                        + "\"condition types not equal\"\n")
            .collect(Collectors.joining());
    return "Computing intervals.\n"
        + pass.repeat(3)
        + "  m.startTime = "
        + GO_TIME.format(start)
        + "\n  m.stopTime  = "
        + GO_TIME.format(stop)
        + "\n";
  }

  private static String wrap(Stream<String> items) {
    return items.collect(Collectors.joining(",\n", "{\"items\":[\n", "\n]}\n"));
  }

  private static String line(Item item) {
    String length =
        item.isSpan() ? "- " + Duration.between(item.from(), item.to()).toSeconds() + "s  " : "";
    return LINE_TIME.format(item.from())
        + " "
        + length
        + "W "
        + item.key()
        + "/"
        + item.name()
        + " "
        + item.message('C').replace("\n", "\\n");
  }

  private static String json(Item item, char generation) {
    Map<String, Object> locator =
        Map.of(
            "keys",
            new TreeMap<>(
                Stream.of((item.key() + "/" + item.name()).split(" ", -1))
                    .map(pair -> pair.split("/", 2))
                    .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]))));
    Map<String, Object> message =
        new TreeMap<>(
            Map.of("humanMessage", item.text(), "annotations", new TreeMap<>(item.annotations())));
    Map<String, Object> json = new TreeMap<>();
    json.put("locator", generation == 'C' ? locator : item.key() + "/" + item.name());
    json.put("message", generation == 'C' ? message : item.message(generation));
    json.put("from", item.from().truncatedTo(ChronoUnit.SECONDS).toString());
    json.put("to", item.to().truncatedTo(ChronoUnit.SECONDS).toString());
    if (generation == 'B') {
      json.putAll(
          Map.of(
              "tempSource",
              item.source(),
              "tempStructuredLocator",
              locator,
              "tempStructuredMessage",
              message));
    } else if (generation == 'C') {
      json.put("source", item.source());
    }
    return JSON.valueToTree(json).toString();
  }

  /** A file name that marks the intervals as a whole run. With upgrade markers, any name does. */
  public String fileName() {
    return items.stream().anyMatch(item -> item.name().equals("cluster"))
        ? "intervals.json"
        : "e2e-events_synthetic.json";
  }
}
