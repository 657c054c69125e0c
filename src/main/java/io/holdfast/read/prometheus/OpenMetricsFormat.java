package io.holdfast.read.prometheus;

import io.holdfast.evidence.InputFormat;
import io.holdfast.evidence.Unused;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.FormatReader;
import io.holdfast.read.core.InputFile;
import io.holdfast.read.monitor.AlertOccurrences;
import io.holdfast.read.monitor.Alerts;
import io.holdfast.source.Content;
import io.holdfast.source.Entry;
import io.holdfast.source.Lines;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * Samples as text: from {@code promtool tsdb dump-openmetrics}, which must-gather's {@code
 * gather_metrics} runs, or from {@code promtool tsdb dump}.
 */
public final class OpenMetricsFormat implements FormatReader {
  private static final String END = "# EOF";
  private static final Pattern START =
      Pattern.compile(
          "(?:# (?:HELP|TYPE|UNIT)"
              + " .*+\\R)*+(?:[a-zA-Z_:][\\w:]*+\\{\\w++=\"|\\{(?=.*__name__=\")\\w++=\").*\\}"
              + " \\S++(?: [\\d.]++)?$",
          Pattern.MULTILINE);

  @Override
  public boolean accepts(InputFile file) {
    return isNamedSo(file.entry())
        || (file.head().contains("\"} ") && START.matcher(file.head()).lookingAt());
  }

  private static boolean isNamedSo(Entry entry) {
    return entry.name().endsWith(".openmetrics");
  }

  @Override
  public void read(Content content, EvidenceBuilder builder) throws IOException {
    builder.format(InputFormat.METRICS);
    Alerts alerts = new Alerts(builder);
    Parser parser = new Parser(builder, new Metrics(builder, alerts));
    Lines lines = content.lines();
    while (lines.advance()) {
      parser.line(lines);
    }
    if (!parser.ended && (isNamedSo(builder.entry()) || parser.inSeconds)) {
      builder.damaged(
          lines.number(), "the samples do not end with '" + END + "', so they are cut short");
    }
    parser.metrics.finish();
    alerts.finish();
  }

  private static final class Parser {
    private final EvidenceBuilder builder;
    private final Metrics metrics;

    /** A dump has the samples of a series in a row, so its labels are parsed once. */
    private String lastSeries = "";

    private @Nullable SampleRuns runs;
    private boolean ended;
    private boolean inSeconds;

    Parser(EvidenceBuilder builder, Metrics metrics) {
      this.builder = builder;
      this.metrics = metrics;
    }

    void line(Lines lines) {
      String line = lines.text().strip();
      if (line.isEmpty() && lines.length() <= Lines.LONGEST) {
        return;
      }
      ended = line.equals(END);
      if (line.startsWith("#")) {
        return;
      }
      int cut = line.indexOf('{') < 0 ? line.indexOf(' ') : line.lastIndexOf('}') + 1;
      if (cut <= 0 || (!lines.terminated() && !metrics.isEmpty())) {
        if (!metrics.isEmpty() || isNamedSo(builder.entry())) {
          builder.damaged(lines.number(), "this line is no whole sample");
        }
        return;
      }
      if (cut != lastSeries.length() || !line.startsWith(lastSeries)) {
        startSeries(line.substring(0, cut), lines.number());
      }
      String[] numbers = runs == null ? new String[0] : StringUtils.split(line.substring(cut));
      if (runs != null && numbers.length == 2) {
        inSeconds |= !Metrics.isMillis(NumberUtils.toDouble(numbers[1]));
        metrics.add(runs, numbers[1], numbers[0], lines.number());
      } else if (runs != null) {
        builder.notUnderstood(
            Unused.Reason.UNREAD,
            lines.number(),
            "a sample has no time; export the samples from Prometheus, and not from /metrics");
      }
    }

    private void startSeries(String series, int line) {
      lastSeries = series;
      String name = StringUtils.substringBefore(series, "{");
      Map<String, String> labels =
          name.isEmpty() || Metrics.READ.contains(name)
              ? AlertOccurrences.labelsIn(series)
              : new HashMap<>();
      labels.putIfAbsent(Metrics.NAME, name);
      runs =
          Metrics.READ.contains(labels.get(Metrics.NAME)) ? metrics.seriesOf(labels, line) : null;
    }
  }
}
