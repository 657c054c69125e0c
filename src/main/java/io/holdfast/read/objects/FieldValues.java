package io.holdfast.read.objects;

import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.FieldSignal;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads the fields of one object that are signals. */
record FieldValues(DocumentNode object) {
  /**
   * Empty if the object lacks the field. A fallback stands for a field that the API server leaves
   * out, so it is not used for a pasted object, which may have lost any field.
   */
  Optional<SignalValue> of(FieldSignal signal) {
    for (List<FieldSignal.Step> path : signal.paths()) {
      DocumentNode field = find(path);
      String text =
          field.elements().isEmpty()
              ? field.text()
              : field.elements().stream()
                  .map(DocumentNode::text)
                  .filter(item -> !item.isEmpty())
                  .collect(Collectors.joining(","));
      if (!text.isEmpty()) {
        return Optional.of(value(signal.name(), text, field.line()));
      }
    }
    return Optional.ofNullable(signal.fallback())
        .filter(any -> !object.has(ObjectReader.PASTED))
        .map(text -> value(signal.name(), text, object.line()));
  }

  /** A phase or a state has its reason and its message beside it in the status. */
  private SignalValue value(String name, String text, int line) {
    String value = FieldSignal.spelled(State.truncate(text));
    DocumentNode status = object.get("status");
    boolean explained = name.equals(Names.PHASE) || name.equals(Names.STATE);
    return new SignalValue(
        name,
        explained
            ? new State(value, status.text("reason"), status.text("message"))
            : new State(value, "", ""),
        null,
        line);
  }

  private DocumentNode find(List<FieldSignal.Step> path) {
    DocumentNode found = object;
    for (FieldSignal.Step step : path) {
      if (step instanceof FieldSignal.Key key) {
        found = found.get(key.key());
      } else if (step instanceof FieldSignal.Index item) {
        found =
            item.index() < found.elements().size()
                ? found.elements().get(item.index())
                : DocumentNode.MISSING;
      } else if (step instanceof FieldSignal.Where where) {
        found =
            found.elements().stream()
                .filter(item -> item.text(where.key()).equals(where.value()))
                .findFirst()
                .orElse(DocumentNode.MISSING);
      }
    }
    return found;
  }
}
