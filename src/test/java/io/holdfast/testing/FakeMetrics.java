package io.holdfast.testing;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Synthetic samples of Prometheus, taken every 30 s. Times are durations after {@link
 * FakeMonitor#START}.
 */
public final class FakeMetrics {
  public static final String CONDITIONS = "cluster_operator_conditions";
  private static final int STEP = 30;

  /** For each series, with its name among its labels, the value at each Unix time. */
  private final Map<Map<String, String>, SortedMap<Long, Long>> series = new LinkedHashMap<>();

  /** Two hours in which dns and etcd are healthy, and the cluster upgrades from minute 10 to 70. */
  public static FakeMetrics upgrade() {
    FakeMetrics metrics = new FakeMetrics();
    for (String name : List.of("etcd", "dns")) {
      String updated = name.equals("etcd") ? "20m" : "50m";
      metrics
          .set("cluster_operator_up", "name=" + name + " version=4.20.1", 1, "0s", updated)
          .set("cluster_operator_up", "name=" + name + " version=4.21.0", 1, updated, "2h")
          .condition(name, "Available", "AsExpected", 1, "0s", "2h")
          .condition(name, "Degraded", "AsExpected", 0, "0s", "2h")
          .condition(name, "Progressing", "AsExpected", 0, "0s", "2h");
    }
    long installed = seconds("0s") - 86_400;
    return metrics
        .set("cluster_version", "type=initial version=4.20.1", installed - 1800, "0s", "2h")
        .set("cluster_version", "type=completed version=4.20.1", installed, "0s", "70m")
        .set(
            "cluster_version",
            "type=updating version=4.21.0 from_version=4.20.1",
            seconds("9m50s"),
            "10m",
            "70m")
        .set(
            "cluster_version",
            "type=completed version=4.21.0 from_version=4.20.1",
            seconds("69m45s"),
            "70m",
            "2h")
        .condition("version", "Failing", "", 0, "0s", "2h")
        .set(
            "ALERTS",
            "alertname=Watchdog alertstate=firing severity=none namespace=openshift-monitoring",
            1,
            "0s",
            "2h");
  }

  public static long seconds(String offset) {
    return FakeMonitor.at(offset).getEpochSecond();
  }

  /**
   * Sets the samples from one time up to, but not at, another. {@code labels} are pairs such as
   * {@code name=dns}.
   */
  public FakeMetrics set(String metric, String labels, long value, String from, String to) {
    Map<String, String> all = new TreeMap<>(Map.of("__name__", metric));
    Stream.of(labels.split(" ", -1))
        .map(pair -> pair.split("=", 2))
        .filter(pair -> !pair[1].isEmpty())
        .forEach(pair -> all.put(pair[0], pair[1]));
    for (long at = seconds(from); at < seconds(to); at += STEP) {
      series.computeIfAbsent(all, same -> new TreeMap<>()).put(at, value);
    }
    return this;
  }

  public FakeMetrics condition(
      String name, String type, String reason, int value, String from, String to) {
    drop(
        labels ->
            CONDITIONS.equals(labels.get("__name__"))
                && name.equals(labels.get("name"))
                && type.equals(labels.get("condition")),
        from,
        to);
    return set(
        CONDITIONS, "name=" + name + " condition=" + type + " reason=" + reason, value, from, to);
  }

  /** Removes the samples of some series from one time up to another. */
  public FakeMetrics drop(Predicate<Map<String, String>> which, String from, String to) {
    series.forEach(
        (labels, samples) -> {
          if (which.test(labels)) {
            samples.subMap(seconds(from), seconds(to)).clear();
          }
        });
    series.values().removeIf(Map::isEmpty);
    return this;
  }

  /** The answer to a query, with a series on each line. */
  public String json() {
    return series.entrySet().stream()
        .map(
            one ->
                "{\"metric\":{"
                    + labels(one.getKey(), "\"%s\":\"%s\"")
                    + "},\"values\":["
                    + one.getValue().entrySet().stream()
                        .map(sample -> "[" + sample.getKey() + ",\"" + sample.getValue() + "\"]")
                        .collect(Collectors.joining(","))
                    + "]}")
        .collect(
            Collectors.joining(
                ",\n",
                "{\"status\":\"success\",\"data\":{\"resultType\":\"matrix\",\"result\":[\n",
                "]}}\n"));
  }

  /** {@code separator} is between two labels. promtool writes a space after the comma. */
  public String openMetrics(String separator) {
    StringBuilder text = new StringBuilder();
    series.forEach(
        (all, samples) -> {
          Map<String, String> labels = new TreeMap<>(all);
          String name =
              labels.remove("__name__")
                  + "{"
                  + labels(labels, "%s=\"%s\"").replace(",", separator)
                  + "} ";
          samples.forEach(
              (at, value) ->
                  text.append(name).append(value).append(' ').append(at).append(".000\n"));
        });
    return text + "# EOF\n";
  }

  private static String labels(Map<String, String> labels, String format) {
    return labels.entrySet().stream()
        .map(label -> format.formatted(label.getKey(), label.getValue()))
        .collect(Collectors.joining(","));
  }
}
