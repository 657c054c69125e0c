package io.holdfast.report.html;

import io.holdfast.explain.Explanation;
import io.holdfast.explain.Explanation.Stage;
import io.holdfast.recording.Upgrade;
import io.holdfast.report.prose.ExplainOutline;
import io.holdfast.report.prose.Phrases;
import io.holdfast.report.prose.TextEscaper;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Ticks;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Draws where the time of an upgrade went: a bar for each stage, on one axis. */
final class StagePlot {
  private static final int MAX_STAGES = 60;
  private static final int ROW = 20;
  private static final int TOP = 26;
  private static final int SCALE = 560;
  private static final int NOTE_LENGTH = 48;
  private static final int MOST_TICKS = 8;
  private static final List<Duration> STEPS =
      Stream.of(
              "10s", "1m", "5m", "10m", "15m", "30m", "1h", "2h", "6h", "12h", "2d", "7d", "30d",
              "365d", "3650d")
          .map(Durations::parse)
          .toList();

  private final FigureBuilder figure = new FigureBuilder();
  private final List<Stage> stages;
  private final Span axis;
  private final int left;

  private StagePlot(List<Stage> stages, Span axis) {
    this.stages = stages;
    this.axis = axis;
    this.left =
        FigureBuilder.labelWidth(
            stages.stream().map(stage -> ExplainOutline.name(stage.subject())));
  }

  static Optional<Page.Figure> of(Explanation explanation) {
    Upgrade upgrade = explanation.upgrade();
    if (upgrade == null || explanation.stages().isEmpty()) {
      return Optional.empty();
    }
    // The longest come first, so the limit leaves out the shortest.
    List<Stage> stages =
        explanation.stages().stream()
            .limit(MAX_STAGES)
            .sorted(Comparator.comparingLong(StagePlot::start))
            .toList();
    long end = stages.stream().mapToLong(Stage::to).max().orElseThrow();
    Span axis =
        new Span(
            upgrade.span().from(), Math.max(end, Math.min(upgrade.span().to(), explanation.at())));
    return axis.length().isZero()
        ? Optional.empty()
        : Optional.of(new StagePlot(stages, axis).draw(explanation.stages().size()));
  }

  private static long start(Stage stage) {
    return Objects.requireNonNullElse(stage.from(), stage.to());
  }

  private Page.Figure draw(int total) {
    Duration step =
        STEPS.stream()
            .filter(one -> axis.length().dividedBy(one) < MOST_TICKS)
            .findFirst()
            .orElse(axis.length());
    for (Duration tick = Duration.ZERO;
        tick.compareTo(axis.length()) <= 0;
        tick = tick.plus(step)) {
      int x = x(axis.from() + Ticks.of(tick));
      figure.box(x, TOP - 6, 1, stages.size() * ROW + 6, "grid", "");
      figure.label(x, 14, "middle", tick.isZero() ? "start" : "+" + Durations.format(tick));
    }
    for (int row = 0; row < stages.size(); row++) {
      bar(stages.get(row), TOP + row * ROW);
    }
    String caption =
        "A blue bar is a rollout, and an orange one is time in which the upgrade was failing or"
            + " held up. A stroke is an end whose start is not on record."
            + (total > stages.size()
                ? " These are the longest " + stages.size() + " of " + total + "."
                : "");
    return figure.build(
        "Where the time went",
        caption,
        left + SCALE + FigureBuilder.labelWidth(stages.stream().map(StagePlot::note)),
        TOP + stages.size() * ROW);
  }

  private void bar(Stage stage, int top) {
    int from = x(start(stage));
    int width = Math.max(2, x(stage.to()) - from);
    String cssClass = stage.from() == null ? "ink" : stage.note().isEmpty() ? "plain" : "warn";
    figure.label(left - 8, top + 13, "end", ExplainOutline.name(stage.subject()));
    figure.box(from, top + 3, width, ROW - 6, cssClass, stage.note());
    figure.label(from + width + 6, top + 13, "", note(stage));
  }

  private static String note(Stage stage) {
    String length =
        stage
            .length()
            .map(known -> (stage.open() ? "at least " : "") + Durations.format(known))
            .orElse(stage.open() ? "not finished" : "");
    return Phrases.join(", ", length, TextEscaper.line(stage.note(), NOTE_LENGTH));
  }

  private int x(long tick) {
    double share = (double) (tick - axis.from()) / (axis.to() - axis.from());
    return left + (int) (SCALE * Math.max(0, share));
  }
}
