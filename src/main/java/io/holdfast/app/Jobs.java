package io.holdfast.app;

import io.holdfast.derive.Deriver;
import io.holdfast.explain.Explainer;
import io.holdfast.explain.Explanation;
import io.holdfast.judge.Narrowing;
import io.holdfast.report.Around;
import io.holdfast.report.TimelineReport;
import io.holdfast.rules.BuiltIn;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Dossier;
import io.holdfast.timeline.Recording;
import org.jspecify.annotations.Nullable;

/** The jobs that judge nothing. Each throws {@link BadInputException} for a user's mistake. */
public final class Jobs {
  private Jobs() {}

  /** Lists one cluster's changes. */
  public static TimelineReport timeline(
      Inputs inputs, Narrowing narrowing, @Nullable Around around) {
    Dossier dossier = inputs.read();
    return TimelineReport.of(
        Deriver.derive(dossier, BuiltIn.knowledge(), inputs.assume()), dossier, narrowing, around);
  }

  /** Tells the story of one cluster's upgrade. */
  public static Explanation explain(Inputs inputs, Narrowing narrowing) {
    Recording recording = Deriver.derive(inputs.read(), BuiltIn.knowledge(), inputs.assume());
    return Explainer.explain(recording, narrowing.time(recording));
  }
}
