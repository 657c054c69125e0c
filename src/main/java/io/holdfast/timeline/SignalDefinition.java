package io.holdfast.timeline;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A signal or built-in window that rules can use: one row of {@code
 * invariants/knowledge/signals.yaml}, which explains each field.
 */
public record SignalDefinition(
    String name,
    Type type,
    List<String> kinds,
    boolean otherKinds,
    List<String> values,
    boolean derived,
    String meaning,
    String evidence,
    @Nullable String missing,
    @Nullable String foundIn) {
  private static final String ANY_CONDITION = "*";
  private static final Map<String, SignalDefinition> SIGNALS = new LinkedHashMap<>();
  private static final Map<String, SignalDefinition> WINDOWS = new LinkedHashMap<>();

  static {
    for (SignalDefinition row : BuiltInData.read("signals.yaml", SignalDefinition[].class)) {
      (row.type == Type.WINDOW ? WINDOWS : SIGNALS).put(row.name, row);
    }
  }

  private static final SignalDefinition CONDITION = requireNonNull(SIGNALS.remove(ANY_CONDITION));

  public SignalDefinition {
    kinds = BuiltInData.orEmpty(kinds);
    values = BuiltInData.orEmpty(values);
  }

  public enum Type {
    CONDITION,
    ENUMERATION,
    VERSION,
    NUMBER,
    FIELD,
    WINDOW
  }

  /** A signal that has no row of its own is a condition. */
  public static SignalDefinition of(String signal) {
    return SIGNALS.getOrDefault(signal, CONDITION);
  }

  /** A field of an object, whose values cannot be listed. */
  public static SignalDefinition field(String name) {
    return new SignalDefinition(
        name,
        Type.FIELD,
        List.of(),
        false,
        List.of(),
        false,
        "",
        "objects, from a snapshot or a watch",
        null,
        null);
  }

  public static SignalDefinition window(String name) {
    return requireNonNull(WINDOWS.get(name), name);
  }

  /** The signals that are not conditions, in the order of the file. */
  public static Set<String> signalNames() {
    return Collections.unmodifiableSet(SIGNALS.keySet());
  }

  public static Set<String> windowNames() {
    return Collections.unmodifiableSet(WINDOWS.keySet());
  }

  /**
   * Whether only alerts, events and the like have it. An object may have a condition or a field of
   * the same name.
   */
  public boolean isOnlyOfExtraKinds() {
    return !kinds.isEmpty()
        && kinds.stream()
            .flatMap(name -> Kind.named(name).stream())
            .allMatch(kind -> kind.info().extra());
  }

  public boolean appliesTo(Kind kind) {
    if (kinds.isEmpty() && !otherKinds) {
      return type != Type.CONDITION || !kind.info().phaseOnly();
    }
    return (otherKinds && !kind.info().ownReader() && !kind.info().extra())
        || kinds.contains(kind.apiName());
  }
}
