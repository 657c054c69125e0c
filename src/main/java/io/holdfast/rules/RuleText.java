package io.holdfast.rules;

import io.holdfast.timeline.Durations;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Subject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes rules, exceptions and expressions in the syntax of rule files. */
public final class RuleText {
  private RuleText() {}

  /** A case's keys and values, in order. */
  public static List<Map.Entry<String, String>> keys(Rule.Case ruleCase) {
    Map<String, @Nullable Object> keys = new LinkedHashMap<>();
    keys.put("for", of(ruleCase.selector()));
    keys.put("severity", ruleCase.severity().label());
    keys.put("onlyWhen", ruleCase.onlyWhen());
    keys.put("skipWhen", ruleCase.skipWhen());
    ruleCase.form().addKeys(keys);
    keys.put("while", ruleCase.scope());
    keys.put("required", ruleCase.required() ? "true" : null);
    keys.put(
        "testName",
        ruleCase.testName().equals(Rule.DEFAULT_TEST_NAME) ? null : ruleCase.testName());
    return present(keys);
  }

  /** An exception's conditions, in order. */
  public static List<Map.Entry<String, String>> keys(Exemption exception) {
    Map<String, @Nullable Object> keys = new LinkedHashMap<>();
    keys.put("reason", exception.reason());
    keys.put("message", exception.message());
    keys.put("while", exception.during());
    keys.put("measure", exception.measure());
    keys.put("shorterThan", exception.shorterThan());
    keys.put("expires", exception.expires());
    keys.put("ticket", exception.ticket());
    return present(keys);
  }

  public static String of(Selector selector) {
    return selector.patterns().stream().map(KindPattern::toString).collect(Collectors.joining(", "))
        + globs(" named ", selector.names())
        + globs(" in ", selector.namespaces())
        + (selector.labels().isEmpty() ? "" : " with the labels " + selector.labels())
        + globs(" except ", selector.except());
  }

  public static String globs(String prefix, List<Glob> globs) {
    return globs.isEmpty()
        ? ""
        : globs.stream().map(Glob::text).collect(Collectors.joining(", ", prefix, ""));
  }

  public static String of(Expr expr) {
    if (expr instanceof Expr.OfSignal test) {
      return name(test) + of(test.comparison());
    }
    if (expr instanceof Expr.OfFact fact) {
      return name(fact) + of(fact.comparison());
    }
    if (expr instanceof Expr.Compare compare) {
      return name(compare.left())
          + compare.operator().symbol()
          + (compare.right() instanceof Expr.OfSignal ? "signal." : "")
          + name(compare.right());
    }
    if (expr instanceof Expr.Count count) {
      Expr inner =
          count.function() == Expr.Count.Function.ALL
              ? count.counted().children().get(0)
              : count.counted();
      return "%s(%s%s)%s"
          .formatted(
              count.function().label(),
              count.group() == null ? "" : count.group().name() + ": ",
              of(inner),
              count.function() == Expr.Count.Function.COUNT
                  ? " " + count.operator().symbol() + " " + count.bound()
                  : "");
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

  /** For a sentence: {@code not Ready=True} is written as {@code Ready!=True}. */
  public static String inWords(Expr expr) {
    if (expr instanceof Expr.Not not
        && not.inner() instanceof Expr.OfSignal test
        && test.comparison().operator().equates()) {
      Comparison.Operator opposite =
          test.comparison().operator() == Comparison.Operator.EQUAL
              ? Comparison.Operator.NOT_EQUAL
              : Comparison.Operator.EQUAL;
      return name(test) + of(new Comparison(opposite, test.comparison().operand(), null));
    }
    return of(expr);
  }

  private static String name(Expr.Test test) {
    if (test instanceof Expr.OfSignal signal) {
      Subject subject = signal.subject();
      String prefix =
          subject == null ? "" : (subject.isOperator() ? subject.name() : subject.id()) + " ";
      return prefix
          + signal.signal()
          + (signal.field() == Expr.Field.VALUE ? "" : "." + signal.field().label());
    }
    return "fact." + ((Expr.OfFact) test).key();
  }

  private static String of(Comparison comparison) {
    String value = comparison.operand();
    return comparison.operator().symbol()
        + (value.matches("(?!fact\\.|signal\\.)[\\w.:/-]+")
            ? value
            : "'" + value.replace("'", "''") + "'");
  }

  private static List<Map.Entry<String, String>> present(Map<String, @Nullable Object> keys) {
    List<Map.Entry<String, String>> present = new ArrayList<>();
    keys.forEach(
        (key, value) -> {
          if (value != null) {
            present.add(Map.entry(key, text(value)));
          }
        });
    return present;
  }

  private static String text(Object value) {
    if (value instanceof Expr expr) {
      return of(expr);
    }
    return value instanceof Duration length ? Durations.exact(length) : value.toString();
  }
}
