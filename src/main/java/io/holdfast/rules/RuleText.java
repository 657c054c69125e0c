package io.holdfast.rules;

import io.holdfast.timeline.Durations;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rules and exceptions as they would be written. */
public final class RuleText {
  private RuleText() {}

  /** A case's keys and values, in order. */
  public static List<Map.Entry<String, String>> keys(Rule.Case one) {
    Map<String, @Nullable Object> keys = new LinkedHashMap<>();
    Selector selector = one.selector();
    keys.put(
        "for",
        selector.kinds().stream().map(Kind::apiName).collect(Collectors.joining(", "))
            + globs(" named ", selector.names())
            + globs(" in ", selector.namespaces())
            + globs(" except ", selector.except()));
    keys.put("severity", one.severity().label());
    keys.put("onlyWhen", one.onlyWhen());
    keys.put("skipWhen", one.skipWhen());
    if (one.form() instanceof Form.Never never) {
      keys.put(
          never.expr() instanceof Expr.Not ? "always" : "never",
          never.expr() instanceof Expr.Not not ? not.inner() : never.expr());
      keys.put("longerThan", never.longerThan());
      keys.put("sameReason", never.sameReason() ? "true" : null);
    } else if (one.form() instanceof Form.NeverStarts starts) {
      keys.put("neverStarts", starts.expr());
      keys.put("times", starts.times() > 1 ? starts.times() : null);
      keys.put("within", starts.within());
    } else if (one.form() instanceof Form.Transitions transitions) {
      keys.put(
          "transitions",
          "of "
              + transitions.signal()
              + ": "
              + transitions.allow().entrySet().stream()
                  .map(step -> step.getKey() + " to " + String.join(" or ", step.getValue()))
                  .collect(Collectors.joining("; ")));
    } else {
      keys.put("eventually", one.form().expr());
    }
    keys.put("while", one.scope());
    keys.put("testName", one.testName().equals(Rule.DEFAULT_TEST_NAME) ? null : one.testName());
    return present(keys);
  }

  /** An exception's conditions, in order. */
  public static List<Map.Entry<String, String>> keys(Exemption exception) {
    Map<String, @Nullable Object> keys = new LinkedHashMap<>();
    keys.put("reason", exception.reason() == null ? null : exception.reason().pattern());
    keys.put("message", exception.message() == null ? null : exception.message().pattern());
    keys.put("while", exception.during());
    keys.put("measure", exception.measure());
    keys.put("shorterThan", exception.shorterThan());
    keys.put("expires", exception.expires());
    keys.put("ticket", exception.ticket());
    return present(keys);
  }

  public static String globs(String opening, List<Glob> globs) {
    return globs.isEmpty()
        ? ""
        : globs.stream().map(Glob::text).collect(Collectors.joining(", ", opening, ""));
  }

  public static String of(Expr expr) {
    if (expr instanceof Expr.OfSignal test) {
      Subject subject = test.subject();
      return (subject == null ? "" : (subject.isOperator() ? subject.name() : subject.id()) + " ")
          + test.signal()
          + (test.field() == Expr.Field.VALUE
              ? ""
              : "." + test.field().name().toLowerCase(Locale.ROOT))
          + of(test.comparison());
    }
    if (expr instanceof Expr.OfFact fact) {
      return "fact." + fact.key() + of(fact.comparison());
    }
    if (expr instanceof Expr.InWindow window) {
      return window.name();
    }
    if (expr instanceof Expr.Latch latch) {
      return latch.name();
    }
    Stream<String> parts =
        expr.children().stream()
            .map(
                part ->
                    part instanceof Expr.And || part instanceof Expr.Or
                        ? "(" + of(part) + ")"
                        : of(part));
    return expr instanceof Expr.Not
        ? "not " + parts.collect(Collectors.joining())
        : parts.collect(Collectors.joining(expr instanceof Expr.And ? " and " : " or "));
  }

  private static String of(Comparison comparison) {
    String value = comparison.operand();
    return comparison.operator().symbol()
        + (value.matches("[\\w.:/-]+") ? value : "'" + value.replace("'", "''") + "'");
  }

  private static List<Map.Entry<String, String>> present(Map<String, @Nullable Object> keys) {
    List<Map.Entry<String, String>> present = new ArrayList<>();
    keys.forEach(
        (key, value) -> {
          if (value != null) {
            present.add(
                Map.entry(
                    key,
                    value instanceof Expr expr
                        ? of(expr)
                        : value instanceof Duration length
                            ? Durations.exact(length)
                            : value.toString()));
          }
        });
    return present;
  }
}
