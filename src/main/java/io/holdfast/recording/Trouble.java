package io.holdfast.recording;

import io.holdfast.knowledge.ClusterKnowledge;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Subject;
import java.util.List;

/**
 * Something that was wrong in the cluster beside its operators: an alert that fired, a node that
 * was not ready, a backend that was down.
 *
 * @param what what the subject was, such as "firing"
 */
public record Trouble(Subject subject, String what, Segment segment) {
  /**
   * Many containers exit with an error when they are stopped, and again while their node starts.
   */
  public static final int CRASHING_FROM = 3;

  /** Such as "etcdMembersDown was firing". {@code verb} is "was" or "is". */
  public String sentence(String verb) {
    return subject.displayName() + " " + verb + " " + what;
  }

  /**
   * All that overlaps a span, the most telling first: nodes, alerts by severity, backends, static
   * pods, containers.
   */
  public static List<Trouble> during(Recording recording, Span span) {
    return new TroubleIndex(recording).during(span);
  }

  /** Whether an alert is a sign of trouble when it fires. */
  public static boolean isSerious(History alert) {
    ClusterKnowledge.AlertLabels known = ClusterKnowledge.builtIn().alerts();
    return alert
            .signal(Names.SEVERITY)
            .last()
            .filter(severity -> known.severities().contains(severity.value()))
            .isPresent()
        && !known.routine().contains(ExtraSubjects.baseName(alert.subject()));
  }
}
