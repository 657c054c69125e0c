package io.holdfast.app;

import io.holdfast.derive.Deriver;
import io.holdfast.evidence.ClusterEvidence;
import io.holdfast.explain.Explainer;
import io.holdfast.explain.Explanation;
import io.holdfast.judge.Selection;
import io.holdfast.knowledge.OpenShiftKnowledge;
import io.holdfast.recording.Recording;
import io.holdfast.report.model.FocusTime;
import io.holdfast.report.model.TimelineReport;
import io.holdfast.report.prose.TimeFormatter;
import io.holdfast.timeline.BadInputException;
import org.jspecify.annotations.Nullable;

/** The jobs that judge nothing. Each throws {@link BadInputException} for a user's mistake. */
public final class Jobs {
  private Jobs() {}

  /** Lists one cluster's changes. */
  public static TimelineReport timeline(
      Inputs inputs, Selection narrowing, @Nullable FocusTime around) {
    ClusterEvidence dossier = inputs.read();
    Recording recording = Deriver.derive(dossier, OpenShiftKnowledge.builtIn(), inputs.assume());
    return TimelineReport.of(
        recording, dossier, narrowing, around, new TimeFormatter(recording)::span);
  }

  /** Tells the story of one cluster's upgrade. */
  public static Explanation explain(Inputs inputs, Selection narrowing) {
    Recording recording =
        Deriver.derive(inputs.read(), OpenShiftKnowledge.builtIn(), inputs.assume());
    return Explainer.explain(recording, narrowing.time(recording));
  }
}
