package io.holdfast.app;

import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.explain.Explainer;
import io.holdfast.explain.Explanation;
import io.holdfast.judge.Selection;
import io.holdfast.recording.Recording;
import io.holdfast.report.model.FocusTime;
import io.holdfast.report.model.TimelineReport;
import io.holdfast.report.prose.TimeFormatter;
import io.holdfast.timeline.BadInputException;
import org.jspecify.annotations.Nullable;

/** The commands that use no rules. Each throws {@link BadInputException} for a user's mistake. */
public final class Jobs {
  private Jobs() {}

  /** Lists one cluster's changes. */
  public static TimelineReport timeline(
      Inputs inputs, Selection selection, @Nullable FocusTime around) {
    ClusterEvidence evidence = inputs.read();
    Recording recording = inputs.derive(evidence);
    return TimelineReport.of(
        recording, evidence, selection, around, new TimeFormatter(recording)::span);
  }

  /** Explains the course of one cluster's upgrade. */
  public static Explanation explain(Inputs inputs, Selection selection) {
    Recording recording = inputs.derive();
    return Explainer.explain(recording, selection.time(recording));
  }
}
