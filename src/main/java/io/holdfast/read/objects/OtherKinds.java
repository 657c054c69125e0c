package io.holdfast.read.objects;

import io.holdfast.evidence.Unused;
import io.holdfast.knowledge.HealthKnowledge;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.EvidenceDetector;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Counts the objects that are not read, and reports values that may be the remains of one. */
public record OtherKinds(EvidenceBuilder builder) {
  private static final List<String> CONDITIONS_OF_JUDGED_KINDS =
      List.of(Names.AVAILABLE, Names.DEGRADED, Names.FAILING);

  public void add(String kind, DocumentNode object) {
    builder.setAside(Unused.Reason.OTHER_KIND, State.truncate(kind), object.line());
  }

  /** Searches a value that is no object, event, alert or interval for the remains of one. */
  public void addUnknown(DocumentNode value) {
    boolean condition =
        CONDITIONS_OF_JUDGED_KINDS.contains(value.text("type")) && value.has("status");
    if (condition
        || value.has("clusteroperator")
        || (value.text("phase").equals(Names.FAILED) && value.has("lastTransitionTime"))) {
      notJudged(
          value,
          "a status was not judged, since nothing says what it is of; give whole objects, with"
              + " their kind");
    }
    if (value.text().length() > 12 && value.text().lines().anyMatch(OtherKinds::showsEvidence)) {
      notJudged(
          value,
          "a string holds an object or a table, which was not judged; give it as a file of its"
              + " own");
    }
    for (Map.Entry<String, DocumentNode> field : value.fields().entrySet()) {
      String type = StringUtils.capitalize(field.getKey());
      String status = field.getValue().text();
      if (CONDITIONS_OF_JUDGED_KINDS.contains(type)
          && HealthKnowledge.builtIn().isBad(type, status)) {
        notJudged(
            value,
            type
                + " is "
                + status
                + " in something that is no Kubernetes object, and was not judged");
      }
      addUnknown(field.getValue());
    }
    value.elements().forEach(this::addUnknown);
  }

  /** Whether a line shows an object of a judged kind, an unhealthy row or a failure. */
  public static boolean showsEvidence(String line) {
    return EvidenceDetector.showsJudgedKind(line)
        || EvidenceDetector.isUnhealthyRow(line)
        || EvidenceDetector.showsFailure(line);
  }

  private void notJudged(DocumentNode value, String message) {
    builder.notUnderstood(Unused.Reason.NOT_JUDGED, value.line(), message);
  }
}
