package io.holdfast.rules.testing;

import io.holdfast.evidence.Labels;
import io.holdfast.recording.History;
import io.holdfast.recording.Recording;
import io.holdfast.timeline.Subject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The labels that a test gives its subjects. They are added to the recording, because a monitor
 * records none.
 */
public final class TestLabels {
  private final Map<Subject, Map<String, String>> given = new HashMap<>();
  private final Set<Subject> unknown = new HashSet<>();

  void add(Subject subject, @Nullable Map<String, String> labels) {
    if (labels == null) {
      unknown.add(subject);
    } else {
      given.computeIfAbsent(subject, same -> new TreeMap<>()).putAll(labels);
    }
  }

  /** A subject has no labels unless a line gives some. */
  public Recording addTo(Recording recording) {
    SortedMap<Subject, History> subjects = new TreeMap<>(recording.subjects());
    for (Subject subject : given.keySet()) {
      subjects.computeIfPresent(
          recording.history(subject).subject(),
          (same, history) ->
              history.withDetail(
                  Labels.DETAIL, Labels.text(given.getOrDefault(subject, Map.of()))));
    }
    subjects.replaceAll(
        (subject, history) ->
            unknown.contains(subject) || !Labels.of(history.details()).isEmpty()
                ? history
                : history.withDetail(Labels.DETAIL, ""));
    return recording.withSubjects(subjects);
  }
}
