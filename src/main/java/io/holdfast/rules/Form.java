package io.holdfast.rules;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a rule forbids or demands. */
public sealed interface Form {
  /** The expression whose episodes the form is about. */
  Expr expr();

  /** No episode touches the scope; with {@code longerThan}, none longer than that. */
  record Never(Expr expr, @Nullable Duration longerThan, boolean sameReason) implements Form {}

  /** No {@code times} episodes begin in one stretch of scope, at most {@code within} apart. */
  record NeverStarts(Expr expr, int times, @Nullable Duration within) implements Form {}

  /** No stretch of scope closes without the expression. */
  record Eventually(Expr expr) implements Form {}

  /** A signal steps only from each value to those listed for it. */
  record Transitions(String signal, Map<String, List<String>> allow) implements Form {
    /** True wherever the signal is known. */
    @Override
    public Expr expr() {
      return new Expr.OfSignal(
          null, signal, Expr.Field.VALUE, new Comparison(Comparison.Operator.NOT_EQUAL, "", null));
    }
  }
}
