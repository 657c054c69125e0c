package io.holdfast.rules;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Pattern;
import io.holdfast.timeline.Versions;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** An operator with its right-hand side. {@code pattern} is that side compiled, for a search. */
public record Comparison(Operator operator, String operand, @Nullable Pattern pattern) {
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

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
  }

  public static Comparison equalTo(String operand) {
    return new Comparison(Operator.EQUAL, operand, null);
  }

  /** Null when the text is not recorded, or cannot be ordered. */
  public @Nullable Boolean test(@Nullable String text) {
    if (text == null) {
      return null;
    }
    return switch (operator) {
      case EQUAL -> text.equals(operand);
      case NOT_EQUAL -> !text.equals(operand);
      case FOUND -> requireNonNull(pattern).matcher(text).find();
      case NOT_FOUND -> !requireNonNull(pattern).matcher(text).find();
      case BEFORE -> ordered(text, order -> order < 0);
      case AT_MOST -> ordered(text, order -> order <= 0);
      case AFTER -> ordered(text, order -> order > 0);
      case AT_LEAST -> ordered(text, order -> order >= 0);
    };
  }

  private @Nullable Boolean ordered(String text, IntPredicate holds) {
    boolean dates = DATE.matches(text) && DATE.matches(operand);
    OptionalInt order =
        dates ? OptionalInt.of(text.compareTo(operand)) : Versions.compare(text, operand);
    return order.isPresent() ? holds.test(order.getAsInt()) : null;
  }
}
