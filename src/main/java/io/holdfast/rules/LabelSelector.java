package io.holdfast.rules;

import io.holdfast.evidence.Labels;
import io.holdfast.recording.History;
import io.holdfast.timeline.Truth;
import java.util.List;
import java.util.stream.Collectors;

/** A Kubernetes label selector. An object must meet all its requirements. */
public record LabelSelector(List<Requirement> requirements) {
  public static final LabelSelector ANY = new LabelSelector(List.of());

  /**
   * A requirement on one label.
   *
   * @param values those that it may have; any value if there are none
   * @param negated whether the object must not have such a label
   */
  public record Requirement(String key, List<String> values, boolean negated) {
    int grade(Labels labels) {
      if (!labels.tells(key)) {
        return Truth.UNKNOWN;
      }
      String value = labels.values().get(key);
      boolean has = value != null && (values.isEmpty() || values.contains(value));
      return has != negated ? Truth.TRUE : Truth.FALSE;
    }

    @Override
    public String toString() {
      return switch (values.size()) {
        case 0 -> (negated ? "!" : "") + key;
        case 1 -> key + (negated ? "!=" : "=") + values.get(0);
        default -> key + (negated ? " notin (" : " in (") + String.join(",", values) + ")";
      };
    }
  }

  public boolean isEmpty() {
    return requirements.isEmpty();
  }

  /**
   * Whether the subject's labels match, as a grade of {@link Truth}. It is unknown if they matched
   * for only a part of the time.
   */
  public int grade(History history) {
    return isEmpty()
        ? Truth.TRUE
        : Labels.of(history.details()).stream()
            .mapToInt(
                labels ->
                    requirements.stream().mapToInt(one -> one.grade(labels)).min().orElseThrow())
            .reduce((one, other) -> one == other ? one : Truth.UNKNOWN)
            .orElse(Truth.UNKNOWN);
  }

  @Override
  public String toString() {
    return requirements.stream().map(Requirement::toString).collect(Collectors.joining(","));
  }
}
