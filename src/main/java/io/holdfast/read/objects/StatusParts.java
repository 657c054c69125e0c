package io.holdfast.read.objects;

import io.holdfast.evidence.Observation.SignalValue;
import io.holdfast.knowledge.HealthKnowledge;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the conditions of any status, and the failures that it reports in other places. */
record StatusParts(DocumentNode status, HealthKnowledge knowledge) {
  /**
   * A route has conditions only for each gateway. They then count as its own, and a bad one wins.
   */
  List<DocumentNode> conditions() {
    List<DocumentNode> own = conditionsOf(status);
    if (!own.isEmpty()) {
      return own;
    }
    Map<String, DocumentNode> byType = new LinkedHashMap<>();
    parts()
        .flatMap(part -> conditionsOf(part).stream())
        .forEach(
            condition ->
                byType.merge(
                    condition.text("type"),
                    condition,
                    (first, next) -> isBad(first) ? first : next));
    return List.copyOf(byType.values());
  }

  /** The signal {@code fault}. */
  Optional<SignalValue> fault() {
    Stream<SignalValue> errors =
        knowledge.errorFields().stream()
            .filter(key -> !status.text(key).matches("(?i)|false|none|0"))
            .map(key -> value("Error", "", status.text(key), status.get(key)));
    Stream<SignalValue> conditions =
        conditionsOf(status).isEmpty()
            ? Stream.empty()
            : parts()
                .flatMap(part -> conditionsOf(part).stream())
                .filter(this::isBad)
                .map(bad -> value(bad.text("type"), bad.text("reason"), bad.text("message"), bad));
    return Stream.of(errors, conditions, parts().flatMap(this::failedStates))
        .flatMap(faults -> faults)
        .findFirst();
  }

  /** The conditions may be a list, or a map with their types as keys. */
  private static List<DocumentNode> conditionsOf(DocumentNode owner) {
    List<DocumentNode> all = new ArrayList<>(owner.get("conditions").elements());
    owner
        .get("conditions")
        .fields()
        .forEach(
            (type, condition) -> {
              Map<String, DocumentNode> fields =
                  new HashMap<>(
                      condition.fields().isEmpty()
                          ? Map.of("status", condition)
                          : condition.fields());
              fields.putIfAbsent("type", DocumentNode.scalar(condition.line(), type));
              all.add(DocumentNode.object(condition.line(), fields));
            });
    return all;
  }

  private Stream<DocumentNode> parts() {
    return knowledge.partsIn().stream()
        .filter(status::has)
        .map(status::get)
        .flatMap(StatusParts::itemsOf);
  }

  private static Stream<DocumentNode> itemsOf(DocumentNode field) {
    return field.elements().isEmpty() ? Stream.of(field) : field.elements().stream();
  }

  private boolean isBad(DocumentNode condition) {
    return knowledge.isBad(condition.text("type"), condition.text("status"));
  }

  private Stream<SignalValue> failedStates(DocumentNode part) {
    return knowledge.stateKeysOfParts().stream()
        .filter(part::has)
        .map(part::get)
        .flatMap(StatusParts::itemsOf)
        .flatMap(
            field ->
                knowledge.isFailedState(field.text())
                    ? Stream.of(value(field.text(), field.text(), part.text("message"), field))
                    : failedStates(field));
  }

  private static SignalValue value(String word, String reason, String message, DocumentNode at) {
    return new SignalValue(Names.FAULT, new State(word, reason, message), null, at.line());
  }
}
