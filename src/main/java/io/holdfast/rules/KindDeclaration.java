package io.holdfast.rules;

import io.holdfast.timeline.FieldSignal;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Names;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a rule file, or the built-in table, says of a kind.
 *
 * @param health the first of these whose expression is true decides
 */
public record KindDeclaration(
    KindPattern kind, List<FieldSignal> signals, List<HealthCase> health) {
  /**
   * The values of {@code health}, and NotReady: Progressing at first, and Unhealthy if it lasts.
   */
  public enum Level {
    HEALTHY(Names.HEALTHY),
    PROGRESSING(Names.PROGRESSING),
    NOT_READY("NotReady"),
    UNHEALTHY(Names.UNHEALTHY),
    SUSPENDED(Names.SUSPENDED);

    private final String label;

    Level(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }

    public static Level of(String label) {
      return Stream.of(values())
          .filter(level -> level.label.equals(label))
          .findFirst()
          .orElseThrow();
    }
  }

  public record HealthCase(Level level, Expr when) {}

  /**
   * Whether a signal of a kind is a field of its objects, by the built-in table or a declaration.
   */
  public static boolean isField(Kind kind, String signal, List<KindDeclaration> declarations) {
    return kind.info().allSignals().containsKey(signal)
        || declarations.stream()
            .filter(one -> one.kind.matches(kind))
            .flatMap(one -> one.signals.stream())
            .anyMatch(field -> field.name().equals(signal));
  }
}
