package io.holdfast.report.prose;

import io.holdfast.recording.Recording;
import io.holdfast.replay.WhatIf;
import io.holdfast.report.prose.Outline.Section;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Truth;
import java.util.List;

/** Says why a what-if concerns no episode: what it looks for, and what the recording lacks. */
final class NothingToReplay {
  private NothingToReplay() {}

  static Section of(Recording recording, WhatIf whatIf) {
    Section section = new Section("Nothing to replay");
    if (recording.subjects().isEmpty()) {
      section.add("", "the inputs hold no evidence");
      return section;
    }
    if (!whatIf.available().isEmpty()) {
      section.add(WhatIf.AVAILABLE, ofInertia(recording, Names.AVAILABLE, Names.FALSE));
    }
    if (!whatIf.degraded().isEmpty()) {
      section.add(WhatIf.DEGRADED, ofInertia(recording, Names.DEGRADED, Names.TRUE));
    }
    if (whatIf.cvoIgnoresDegraded()) {
      section.add(
          WhatIf.CVO,
          recording.upgrades().isEmpty()
              ? "no upgrade is on record"
              : "no selected operator is on record as Degraded during the upgrade");
    }
    if (whatIf.csvNoRetry()) {
      section.add(WhatIf.NO_RETRY, ofCsvs(recording, "as Failed"));
    }
    if (whatIf.rideOutDisruption()) {
      section.add(
          WhatIf.RIDE_OUT, ofCsvs(recording, "as Failed for an APIService that was unavailable"));
    }
    return section;
  }

  private static String ofInertia(Recording recording, String condition, String badStatus) {
    String state = condition + "=" + badStatus;
    List<Signal> signals =
        recording.subjects().values().stream()
            .filter(
                history ->
                    history.subject().isOperator() || !history.subject().kind().info().ownReader())
            .map(history -> history.signal(condition))
            .filter(signal -> !signal.segments().isEmpty())
            .toList();
    if (signals.isEmpty()) {
      return "the inputs do not record any operator's " + condition;
    }
    List<Span> episodes =
        signals.stream()
            .flatMap(signal -> signal.is(badStatus).spans(Truth.SURE).stream())
            .toList();
    if (episodes.isEmpty()) {
      return "no operator is on record as " + state;
    }
    return episodes.stream().allMatch(span -> recording.install().contains(span.from()))
        ? "every episode of " + state + " began during the install, which is not judged"
        : "no episode of " + state + " is among the selected subjects and times";
  }

  private static String ofCsvs(Recording recording, String state) {
    return recording.seen(Kind.CLUSTER_SERVICE_VERSION) == 0
        ? "the inputs hold no CSV"
        : "no selected CSV is on record " + state;
  }
}
