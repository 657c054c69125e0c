package io.holdfast.report.model;

import io.holdfast.explain.Blame;
import io.holdfast.explain.Explanation.Cause;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The incidents of one subject, and those of others that follow from the same cause. */
public record Finding(List<Incident> incidents, List<Incident> consequences) {
  /**
   * Orders the subjects by blame: those of each cause, and then the bystanders. Worse verdicts
   * still come first.
   *
   * @param fold whether to move the other subjects' incidents that follow from a cause under its
   *     first subject
   */
  public static List<Finding> byBlame(List<List<Incident>> bySubject, Blame blame, boolean fold) {
    Map<Subject, List<Incident>> left = new LinkedHashMap<>();
    bySubject.forEach(incidents -> left.put(incidents.get(0).subject(), incidents));
    List<Finding> findings = new ArrayList<>();
    for (Cause cause : blame.causes()) {
      Predicate<Incident> follows =
          incident -> blame.isPast(cause) || blame.isCurrent(incident.first());
      List<Subject> subjects =
          blame.subjectsOf(cause).stream()
              .filter(subject -> left.getOrDefault(subject, List.of()).stream().anyMatch(follows))
              .sorted(
                  Comparator.comparing(
                      subject -> left.getOrDefault(subject, List.of()).get(0).verdict()))
              .toList();
      List<Incident> consequences = new ArrayList<>();
      for (Subject subject : subjects) {
        List<Incident> incidents = left.getOrDefault(subject, List.of());
        boolean first = subject.equals(subjects.get(0));
        if (first || !fold) {
          findings.add(new Finding(incidents, first ? consequences : List.of()));
          left.remove(subject);
        } else {
          incidents.stream().filter(follows).forEach(consequences::add);
          left.put(subject, incidents.stream().filter(follows.negate()).toList());
        }
      }
    }
    left.values().stream()
        .filter(incidents -> !incidents.isEmpty())
        .forEach(incidents -> findings.add(new Finding(incidents, List.of())));
    findings.sort(Comparator.comparing(finding -> finding.incidents.get(0).verdict()));
    return findings;
  }

  public Subject subject() {
    return incidents.get(0).subject();
  }
}
