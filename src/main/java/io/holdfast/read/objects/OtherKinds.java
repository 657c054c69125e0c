package io.holdfast.read.objects;

import io.holdfast.evidence.Unused;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.EvidenceDetector;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Counts the objects of kinds that are not judged, and reports those that show a failure. */
public record OtherKinds(EvidenceBuilder builder) {
  private static final List<String> CONDITIONS_OF_JUDGED_KINDS =
      List.of(Names.AVAILABLE, Names.DEGRADED, Names.FAILING);
  private static final List<String> STATE_KEYS =
      List.of("phase", "state", "reason", "status", "health", "lastObservedState");

  public void add(String kind, DocumentNode object) {
    builder.setAside(Unused.Reason.OTHER_KIND, State.truncate(kind), object.line());
    reportFailure(kind, object);
  }

  /** Also used for Pods and Deployments, which are read only as evidence on a subject. */
  void reportFailure(String kind, DocumentNode object) {
    DocumentNode status = object.get("status");
    if (status.fields().isEmpty()
        || builder.knowledge().failures().donePhases().contains(status.text("phase"))) {
      return;
    }
    // A pod that is not ready may only be starting, so its conditions do not count.
    String failure = kind.equals("Pod") ? null : badCondition(status);
    failure = failure != null ? failure : badState(status);
    if (failure != null) {
      String name = (kind + " " + object.get("metadata").text("name")).strip();
      notJudged(
          object, State.truncate(name + " shows " + failure + ", and no rule judges its kind"));
    }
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
          && builder.knowledge().failures().isShownBy(type, status)) {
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

  private @Nullable String badCondition(DocumentNode status) {
    for (DocumentNode condition : status.get("conditions").elements()) {
      String type = condition.text("type");
      String value = condition.text("status");
      String message = condition.text("message");
      if (builder.knowledge().failures().isShownBy(type, value)) {
        return type + "=" + value + (message.isEmpty() ? "" : " (" + message + ")");
      }
    }
    return null;
  }

  /** Returns a value such as CrashLoopBackOff from the present state. Past states are ignored. */
  private @Nullable String badState(DocumentNode value) {
    for (String key : STATE_KEYS) {
      if (builder.knowledge().failures().words().contains(value.text(key))) {
        return value.text(key);
      }
    }
    Stream<DocumentNode> inner =
        Stream.concat(
            value.elements().stream(),
            Stream.of(
                    "conditions",
                    "containerStatuses",
                    "initContainerStatuses",
                    "state",
                    "waiting",
                    "health",
                    "connectionState")
                .filter(value::has)
                .map(value::get));
    return inner.flatMap(part -> Stream.ofNullable(badState(part))).findFirst().orElse(null);
  }
}
