package io.holdfast.rules;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Pattern;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * An operator with its right-hand side.
 *
 * @param pattern that side compiled, for a search
 * @param order how values are ordered
 */
public record Comparison(
    Operator operator, String operand, @Nullable Pattern pattern, ValueOrder order) {
  /** Passed by every recorded value. */
  public static final Comparison ANY_VALUE = new Comparison(Operator.NOT_EQUAL, "", null);

  public Comparison(Operator operator, String operand, @Nullable Pattern pattern) {
    this(operator, operand, pattern, ValueOrder.RELEASES);
  }

  /** Two-character operators come first, so that the tokenizer finds the longest match. */
  public enum Operator {
    NOT_EQUAL("!="),
    NOT_FOUND("!~"),
    AT_MOST("<="),
    AT_LEAST(">="),
    EQUAL("="),
    FOUND("~"),
    BEFORE("<"),
    AFTER(">");

    private final String symbol;

    Operator(String symbol) {
      this.symbol = symbol;
    }

    public String symbol() {
      return symbol;
    }

    public boolean searches() {
      return this == FOUND || this == NOT_FOUND;
    }

    public boolean equates() {
      return this == EQUAL || this == NOT_EQUAL;
    }

    /** Whether it holds between two values in this order, as {@code compareTo} gives it. */
    public boolean holds(int order) {
      return switch (this) {
        case EQUAL, FOUND -> order == 0;
        case NOT_EQUAL, NOT_FOUND -> order != 0;
        case BEFORE -> order < 0;
        case AT_MOST -> order <= 0;
        case AFTER -> order > 0;
        case AT_LEAST -> order >= 0;
      };
    }
  }

  public static Comparison equalTo(String operand) {
    return new Comparison(Operator.EQUAL, operand, null);
  }

  /** Null when the text is not recorded, or cannot be ordered. */
  public @Nullable Boolean test(@Nullable String text) {
    if (text == null) {
      return null;
    }
    if (operator.searches()) {
      return requireNonNull(pattern).matcher(text).find() == (operator == Operator.FOUND);
    }
    if (operator.equates()) {
      return order.equal(text, operand) == (operator == Operator.EQUAL);
    }
    OptionalInt result = order.compare(text, operand);
    return result.isPresent() ? operator.holds(result.getAsInt()) : null;
  }
}
