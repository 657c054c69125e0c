package io.holdfast.read.prometheus;

import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.MetricNames;
import io.holdfast.evidence.Observation.Coverage;
import io.holdfast.evidence.Observation.Extent;
import io.holdfast.evidence.Observation.Samples;
import io.holdfast.evidence.Unused;
import io.holdfast.evidence.Warning;
import io.holdfast.knowledge.ClusterKnowledge;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.monitor.Alerts;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Ticks;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Collects the series of one file, and keeps those on operators, versions, pools and alerts. */
public final class Metrics {
  static final String NAME = "__name__";
  private static final String ALERTS = "ALERTS";

  /** The metrics that are read. */
  static final List<String> READ =
      Stream.concat(Stream.of(ALERTS), MetricNames.ALL.stream()).toList();

  /** The labels that say what a series is about. The others say where it was scraped. */
  private static final List<String> KEPT_LABELS =
      List.of("name", "condition", "reason", "type", "version", "from_version", "pool");

  private final EvidenceBuilder builder;
  private final Alerts alerts;
  private final Map<Map<String, String>, SampleRuns> series = new LinkedHashMap<>();

  private boolean sawSeries;

  public Metrics(EvidenceBuilder builder, Alerts alerts) {
    this.builder = builder;
    this.alerts = alerts;
  }

  /**
   * Whether a value is a series in the answer to a query, or an error in its place. An alert at one
   * instant is left to {@link Alerts}.
   */
  public static boolean isAnswer(DocumentNode value) {
    boolean oneAlert =
        value.get("metric").has("alertname")
            && List.of("", ALERTS).contains(value.get("metric").text(NAME));
    return (value.has("metric")
            && (value.has("values") || (value.get("value").elements().size() == 2 && !oneAlert)))
        || (value.text("status").equals("error") && value.has("errorType"))
        || value.text("resultType").equals("matrix")
        || (value.text("status").equals("success") && value.has("warnings"));
  }

  public void add(DocumentNode answer) {
    if (!answer.has("metric") && !answer.has("errorType")) {
      addWrapper(answer);
      return;
    }
    sawSeries = true;
    builder.format(InputFormat.METRICS);
    if (answer.has("errorType")) {
      builder.notUnderstood(
          Unused.Reason.UNREAD,
          answer.line(),
          "holds an error of Prometheus, and no samples: "
              + StringUtils.abbreviate(answer.text("error"), 200));
      return;
    }
    Map<String, String> labels = answer.get("metric").texts();
    if (labels.containsKey("alertname")) {
      labels.putIfAbsent(NAME, ALERTS);
    }
    if (!labels.containsKey(NAME)
        && (labels.containsKey("condition") || labels.containsKey("name"))) {
      builder.notUnderstood(
          Unused.Reason.NOT_JUDGED,
          answer.line(),
          "a series has no metric's name; query the metrics themselves, with no function or"
              + " operator");
    } else if (!READ.contains(labels.getOrDefault(NAME, ""))) {
      builder.setAside(Unused.Reason.NO_EVIDENCE, "", answer.line());
    } else {
      SampleRuns runs = seriesOf(labels, answer.line());
      for (DocumentNode sample :
          answer.has("values") ? answer.get("values").elements() : List.of(answer.get("value"))) {
        List<DocumentNode> pair = sample.elements();
        add(
            runs,
            pair.size() == 2 ? pair.get(0).text() : "",
            pair.size() == 2 ? pair.get(1).text() : "",
            sample.line());
      }
    }
  }

  /** The objects around the series, which end after them. */
  private void addWrapper(DocumentNode wrapper) {
    if (wrapper.has("resultType") && !sawSeries) {
      builder.warn(
          Warning.Code.NO_EVIDENCE, 0, "the query matched no series; check its time range");
    }
    // Thanos answers with what it has when one of its stores fails.
    wrapper.get("warnings").elements().stream()
        .filter(warning -> sawSeries)
        .findFirst()
        .ifPresent(
            warning ->
                builder.notUnderstood(
                    Unused.Reason.UNREAD,
                    warning.line(),
                    "series may be missing, since the answer has a warning: "
                        + StringUtils.abbreviate(warning.text(), 200)));
  }

  SampleRuns seriesOf(Map<String, String> labels, int line) {
    if (!series.containsKey(labels)) {
      builder.limits().changes(1, builder.entry().path());
      MetricNames.requiredLabels(labels.getOrDefault(NAME, "")).stream()
          .filter(label -> labels.getOrDefault(label, "").isEmpty())
          .findFirst()
          .ifPresent(
              label ->
                  builder.notUnderstood(
                      Unused.Reason.NOT_JUDGED,
                      line,
                      "a series of " + labels.get(NAME) + " lacks the label " + label));
    }
    return series.computeIfAbsent(labels, same -> new SampleRuns());
  }

  /**
   * {@code time} is in seconds, as in OpenMetrics, or in milliseconds, as in Prometheus's older
   * text format.
   */
  void add(SampleRuns runs, String time, String value, int line) {
    double at = NumberUtils.toDouble(time, Double.NaN);
    long millis = Math.round(isMillis(at) ? at : at * 1000);
    double number = NumberUtils.toDouble(value, Double.NaN);
    if (!Ticks.fits(Instant.ofEpochMilli(millis))
        || (!Double.isFinite(number) && !value.equals("NaN"))) {
      builder.damaged(line, "a sample is not a Unix time with a number");
    } else if (!Double.isNaN(number)) {
      // NaN marks a series as stale.
      int before = runs.size();
      runs.add(millis, number, line);
      builder.limits().changes(runs.size() - before, builder.entry().path());
    }
  }

  static boolean isMillis(double time) {
    return time > 1e11;
  }

  boolean isEmpty() {
    return series.isEmpty();
  }

  /** Adds the runs, once all series show the step at which they were taken. */
  public void finish() {
    if (series.isEmpty()) {
      return;
    }
    ClusterKnowledge.Sampling sampling = ClusterKnowledge.builtIn().samples();
    long usual =
        SampleRuns.commonestStep(series.values(), 1).orElse(sampling.scrapedEvery().toMillis());
    long longest = sampling.longestStep().toMillis();
    List<Samples> all = new ArrayList<>();
    series.forEach(
        (labels, runs) -> {
          // Rules are evaluated at several intervals, but one export has one step.
          boolean alert = ALERTS.equals(labels.get(NAME));
          long step =
              Math.min(
                  longest,
                  alert ? SampleRuns.commonestStep(List.of(runs), 3).orElse(usual) : usual);
          for (SampleRuns.Run run : runs.unbroken(step)) {
            Instant from = Instant.ofEpochMilli(run.from());
            Instant to = Instant.ofEpochMilli(run.to());
            if (alert) {
              alerts.addSamples(labels, from, to, Duration.ofMillis(step), run.line());
            } else {
              Map<String, String> kept = new TreeMap<>(labels);
              kept.keySet().retainAll(KEPT_LABELS);
              kept.replaceAll((key, value) -> State.truncate(value));
              all.add(
                  new Samples(
                      labels.getOrDefault(NAME, ""),
                      kept,
                      run.value(),
                      from,
                      to,
                      step,
                      builder.source(run.line())));
            }
          }
        });
    all.forEach(builder::add);
    if (!all.isEmpty()) {
      List<Instant> times = all.stream().flatMap(Samples::observedTimes).toList();
      builder.add(
          new Coverage(
              Collections.min(times),
              Collections.max(times),
              Extent.STREAM,
              false,
              false,
              builder.source(0)));
    }
    if (!all.isEmpty() && usual > 2 * sampling.scrapedEvery().toMillis()) {
      String effect =
          usual > longest
              ? "so nothing is known of the time between them"
              : "so a shorter change may lie between two of them";
      builder.warn(
          Warning.Code.REMARK,
          0,
          "its samples are "
              + Durations.format(Duration.ofMillis(usual))
              + " apart, "
              + effect
              + "; export them with step="
              + Durations.format(sampling.scrapedEvery()));
    }
  }
}
