package io.holdfast.report.prose;

import static java.util.Objects.requireNonNull;

import io.holdfast.explain.Explanation;
import io.holdfast.explain.Explanation.Stage;
import io.holdfast.explain.Explanation.Status;
import io.holdfast.recording.Upgrade;
import io.holdfast.report.prose.Outline.Section;
import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The sections of an explanation that show where the time of an upgrade went. */
final class StageSections {
  private static final int STAGES_LISTED = 10;
  private static final int NOTE_WIDTH = 210;

  private StageSections() {}

  /** Returns none while the upgrade is running. */
  static List<Section> of(Explanation explanation) {
    Upgrade upgrade = explanation.upgrade();
    if (upgrade == null || explanation.status() == Status.UPGRADING) {
      return List.of();
    }
    List<Stage> timed =
        explanation.stages().stream().filter(stage -> stage.from() != null).toList();
    Map<Long, List<Subject>> byEndMinute = new TreeMap<>();
    for (Stage stage : explanation.stages()) {
      if (stage.from() == null) {
        long minute = new Span(upgrade.span().from(), stage.to()).length().toMinutes();
        byEndMinute.computeIfAbsent(minute, key -> new ArrayList<>()).add(stage.subject());
      }
    }
    String which = timed.isEmpty() ? "each part" : "the rest";
    Section ends = new Section("When " + which + " last finished (no start is on record)");
    byEndMinute.forEach(
        (minute, subjects) ->
            ends.add(
                "+" + (minute == 0 ? "0m" : Durations.format(Duration.ofMinutes(minute))),
                ExplainOutline.names(subjects)));
    return Section.nonEmpty(lengths(timed, new TimeFormatter(explanation.recording())), ends);
  }

  private static Section lengths(List<Stage> stages, TimeFormatter times) {
    Section section = new Section("Where the time went (these overlap)");
    for (Stage stage : stages.stream().limit(STAGES_LISTED).toList()) {
      Span span = new Span(requireNonNull(stage.from()), stage.to());
      String when =
          stage.open()
              ? "from " + times.time(span.from()) + ", with no end on record"
              : times.span(span);
      String name = ExplainOutline.name(stage.subject());
      String note = Messages.shorten(stage.note(), NOTE_WIDTH);
      section.add(Durations.format(span.length()), Phrases.join(", ", name, when, note));
    }
    if (stages.size() > STAGES_LISTED) {
      section.add("", "and " + (stages.size() - STAGES_LISTED) + " shorter");
    }
    return section;
  }
}
