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

/** Counts the objects of kinds that are not judged, and notices those that show a failure. */
public record OtherKinds(EvidenceBuilder findings) {
  private static final List<String> CONDITIONS_OF_JUDGED_KINDS =
      List.of(Names.AVAILABLE, Names.DEGRADED, Names.FAILING);
  private static final List<String> WORD_KEYS =
      List.of("phase", "state", "reason", "status", "health", "lastObservedState");

  public void add(String kind, DocumentNode object) {
    findings.setAside(Unused.Reason.OTHER_KIND, State.shortened(kind), object.line());
    requireNoFailure(kind, object);
  }

  /** For a Pod or a Deployment too, which is read only for what it says of a subject. */
  void requireNoFailure(String kind, DocumentNode object) {
    DocumentNode status = object.get("status");
    if (status.fields().isEmpty()
        || findings.knowledge().failures().donePhases().contains(status.text("phase"))) {
      return;
    }
    // A pod that is not ready may only be starting, so its words alone count.
    String failure = kind.equals("Pod") ? null : badCondition(status);
    failure = failure != null ? failure : badWord(status);
    if (failure != null) {
      findings.notUnderstood(
          Unused.Reason.NOT_JUDGED,
          object.line(),
          State.shortened(
              (kind + " " + object.get("metadata").text("name")).strip()
                  + " shows "
                  + failure
                  + ", and no rule judges its kind"));
    }
  }

  /** A value that is no object, event, alert or monitor's item. It may be what is left of one. */
  public void addUnknown(DocumentNode value) {
    boolean condition =
        CONDITIONS_OF_JUDGED_KINDS.contains(value.text("type")) && value.has("status");
    if (condition
        || value.has("clusteroperator")
        || (value.text("phase").equals(Names.FAILED) && value.has("lastTransitionTime"))) {
      findings.notUnderstood(
          Unused.Reason.NOT_JUDGED,
          value.line(),
          "a status was not judged, since nothing says what it is of; give whole objects, with"
              + " their kind");
    }
    if (value.text().length() > 12) {
      value
          .text()
          .lines()
          .filter(
              line ->
                  EvidenceDetector.ofJudgedKind(line)
                      || EvidenceDetector.ofUnhealthyRow(line)
                      || EvidenceDetector.ofTrouble(line))
          .findFirst()
          .ifPresent(
              line ->
                  findings.notUnderstood(
                      Unused.Reason.NOT_JUDGED,
                      value.line(),
                      "a string holds an object or a table, which was not judged; give it as a file"
                          + " of its own"));
    }
    for (Map.Entry<String, DocumentNode> field : value.fields().entrySet()) {
      String type = StringUtils.capitalize(field.getKey());
      if (CONDITIONS_OF_JUDGED_KINDS.contains(type)
          && findings.knowledge().failures().isShownBy(type, field.getValue().text())) {
        findings.notUnderstood(
            Unused.Reason.NOT_JUDGED,
            value.line(),
            type
                + " is "
                + field.getValue().text()
                + " in something that is no Kubernetes object, and was not judged");
      }
      addUnknown(field.getValue());
    }
    value.elements().forEach(this::addUnknown);
  }

  private @Nullable String badCondition(DocumentNode status) {
    for (DocumentNode condition : status.get("conditions").elements()) {
      if (findings
          .knowledge()
          .failures()
          .isShownBy(condition.text("type"), condition.text("status"))) {
        return condition.text("type")
            + "="
            + condition.text("status")
            + (condition.text("message").isEmpty() ? "" : " (" + condition.text("message") + ")");
      }
    }
    return null;
  }

  /** Looks through the present state, and not through what a status keeps of the past. */
  private @Nullable String badWord(DocumentNode value) {
    for (String key : WORD_KEYS) {
      if (findings.knowledge().failures().words().contains(value.text(key))) {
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
    return inner.flatMap(part -> Stream.ofNullable(badWord(part))).findFirst().orElse(null);
  }
}
