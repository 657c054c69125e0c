package io.holdfast.read.paste;

import io.holdfast.knowledge.HealthKnowledge;
import io.holdfast.read.syntax.ConditionText;
import io.holdfast.timeline.FieldSignal;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The signals that the cells of one row show, or the keys of one description. */
final class CellSignals {
  private static final List<String> COUNTS =
      List.of("readyReplicas", "updatedReplicas", "availableReplicas");

  private final List<TableLayouts.Reading> own;
  private final Map<String, State> states = new LinkedHashMap<>();
  private final Set<String> sinceCreation = new HashSet<>();

  /** The kind is null if it is not known. */
  CellSignals(@Nullable Kind kind) {
    this.own = kind == null ? List.of() : TableLayouts.BUILT_IN.readingsOf(kind);
  }

  static CellSignals ofRow(@Nullable Kind kind, Map<String, String> cells) {
    CellSignals signals = new CellSignals(kind);
    cells.forEach(signals::addColumn);
    signals.explain(cells);
    return signals;
  }

  Map<String, State> states() {
    return states;
  }

  boolean holdsSinceCreation(String signal) {
    return sinceCreation.contains(signal);
  }

  void addKey(String key, String text) {
    read(own, key, text);
  }

  private void addColumn(String column, String cell) {
    String text = cell.equals("<none>") ? "" : cell;
    if (read(own, column, text) || read(TableLayouts.BUILT_IN.columns(), column, text)) {
      return;
    }
    String type =
        Stream.of(column.toLowerCase(Locale.ROOT).split("[^a-z0-9]++"))
            .map(StringUtils::capitalize)
            .collect(Collectors.joining());
    String status = ConditionText.status(text);
    HealthKnowledge.Meaning meaning = HealthKnowledge.builtIn().meaningOf(type);
    if (status != null) {
      states.put(type, State.of(status));
    } else if (text.isEmpty()
        && (meaning == HealthKnowledge.Meaning.SUMMARY
            || meaning == HealthKnowledge.Meaning.REQUIRED)) {
      states.put(type, State.of(Names.UNKNOWN));
    }
  }

  private boolean read(List<TableLayouts.Reading> readings, String key, String text) {
    for (TableLayouts.Reading reading : readings) {
      Matcher found = reading.is() == null ? null : reading.is().matcher(text);
      if (reading.from().matcher(key).matches() && (found == null || found.matches())) {
        reading
            .set()
            .forEach(
                (signal, template) -> {
                  String value =
                      found != null && template.startsWith("$")
                          ? found.group(Integer.parseInt(template.substring(1)))
                          : template;
                  value = FieldSignal.spelled(State.truncate(value));
                  states.put(
                      signal,
                      signal.equals(Names.FAULT) && !value.equals(Names.ABSENT)
                          ? new State(value, value, "")
                          : State.of(value));
                });
        if (reading.sinceCreation()) {
          sinceCreation.addAll(reading.set().keySet());
        }
        return true;
      }
    }
    return false;
  }

  /**
   * Gives REASON and MESSAGE to the signal that they are about. Beside READY, a STATUS of several
   * words is a message too.
   */
  private void explain(Map<String, String> cells) {
    if (!value("replicas").matches("0?")
        && value("replicas").equals(value("readyReplicas"))
        && isGoodNews(value(Names.STATE))) {
      states.putIfAbsent(Names.READY, State.of(Names.TRUE));
    }
    String message = cells.getOrDefault("MESSAGE", "");
    String status = cells.getOrDefault("STATUS", "-");
    if (states.containsKey(Names.READY)
        && (status.isEmpty() || status.contains(" "))
        && states.remove(Names.STATE) != null) {
      message = message.isEmpty() ? status : message;
    }
    String reason = cells.getOrDefault("REASON", "").replace("<none>", "");
    String signal = firstUnsettled().orElse(Names.READY);
    State state = states.get(signal);
    if (state != null && !(reason + message).isEmpty()) {
      states.put(signal, new State(state.value(), reason, message));
    }
  }

  /** Whether a state is a sentence such as "Cluster in healthy state". */
  private static boolean isGoodNews(String state) {
    HealthKnowledge knowledge = HealthKnowledge.builtIn();
    List<String> words = List.of(StringUtils.split(state.toLowerCase(Locale.ROOT)));
    return words.size() > 1
        && words.stream().anyMatch(knowledge.words().goodState().asPredicate())
        && words.stream()
            .noneMatch(
                word ->
                    word.matches("not?")
                        || knowledge.isFailedState(word)
                        || knowledge.words().progress().matcher(word).find());
  }

  /** The first signal that an object that is healthy and at rest would not have. */
  Optional<String> firstUnsettled() {
    if (value(Names.PHASE).equals(Names.SUCCEEDED) && value(Names.FAULT).equals(Names.ABSENT)) {
      return Optional.empty();
    }
    return states.keySet().stream().filter(this::isUnsettled).findFirst();
  }

  private boolean isUnsettled(String signal) {
    HealthKnowledge knowledge = HealthKnowledge.builtIn();
    String value = value(signal);
    if (knowledge.stateSignals().contains(signal)) {
      return value(Names.READY).equals(Names.TRUE)
          ? knowledge.isFailedState(value) || knowledge.words().progress().matcher(value).find()
          : !knowledge.words().goodState().matcher(value).find();
    }
    if (COUNTS.contains(signal)) {
      return states.containsKey("replicas") ? !value.equals(value("replicas")) : value.equals("0");
    }
    if (Names.isField(signal)) {
      return signal.equals(Names.TERMINATING)
          || (signal.equals(Names.FAULT) && !value.equals(Names.ABSENT));
    }
    return knowledge.isBad(signal, value)
        || (value.equals(Names.UNKNOWN)
            && knowledge.meaningOf(signal) != HealthKnowledge.Meaning.NONE);
  }

  String value(String signal) {
    State state = states.get(signal);
    return state == null ? "" : state.value();
  }
}
