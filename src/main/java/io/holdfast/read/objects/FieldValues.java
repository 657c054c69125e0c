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
    boolean explained =
        name.equals(Names.PHASE) || name.equals(Names.STATE) || text.equals(status.text("reason"));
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
        found = field(found, key.key());
      } else if (step instanceof FieldSignal.Index item) {
        found =
            item.index() < items(found).size()
                ? items(found).get(item.index())
                : DocumentNode.MISSING;
      } else if (step instanceof FieldSignal.Where where) {
        found =
            items(found).stream()
                .filter(item -> field(item, where.key()).text().equals(where.value()))
                .findFirst()
                .orElse(DocumentNode.MISSING);
      }
    }
    return found;
  }

  /** {@code describe} changes the letter case of some keys, such as {@code serverUrl}. */
  private static DocumentNode field(DocumentNode owner, String key) {
    return owner.has(key)
        ? owner.get(key)
        : owner.fields().keySet().stream()
            .filter(key::equalsIgnoreCase)
            .findFirst()
            .map(owner::get)
            .orElse(DocumentNode.MISSING);
  }

  /** In {@code describe}, a list of one map looks like that map. */
  private static List<DocumentNode> items(DocumentNode list) {
    return list.fields().isEmpty() ? list.elements() : List.of(list);
  }
}
