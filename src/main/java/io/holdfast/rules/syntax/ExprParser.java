package io.holdfast.rules.syntax;

import io.holdfast.evidence.Warning;
import io.holdfast.rules.Comparison;
import io.holdfast.rules.Comparison.Operator;
import io.holdfast.rules.Expr;
import io.holdfast.rules.ValueOrder;
import io.holdfast.rules.syntax.Tokens.Token;
import io.holdfast.timeline.Spelling;
import io.holdfast.timeline.Subject;
import io.holdfast.timeline.Versions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Parses expressions. A wrong name or value is reported and parsing goes on. Wrong syntax throws
 * {@link IllegalArgumentException} with a message for the user.
 */
public final class ExprParser {
  private static final List<String> KEYWORDS = List.of("and", "or", "not", "while");
  private static final Map<String, String> OTHER_LANGUAGES =
      Map.of("&&", "and", "&", "and", "||", "or", "|", "or", "!", "not");
  private static final List<String> FUNCTIONS = List.of("count", "any", "all");
  private static final int DEEPEST = 100;

  private final Tokens tokens;
  private final Vocabulary vocabulary;
  private final ProblemReporter reporter;
  private int depth;

  public ExprParser(String text, Vocabulary vocabulary, ProblemReporter reporter) {
    this.tokens = new Tokens(text);
    this.vocabulary = vocabulary;
    this.reporter = reporter;
  }

  /** The whole text as one expression. */
  public Expr expression() {
    Expr expr = or();
    expectEnd();
    return expr;
  }

  /** The whole text as {@code A while B}, or as {@code A} alone. */
  public List<Expr> assertion() {
    Expr always = or();
    List<Expr> parts = tokens.take("while") ? List.of(always, or()) : List.of(always);
    expectEnd();
    return parts;
  }

  private void expectEnd() {
    if (tokens.peek(0).type() != Tokens.Type.END) {
      throw unexpected("'and' or 'or'");
    }
  }

  private Expr or() {
    return series("or", this::and, Expr.Or::new);
  }

  private Expr and() {
    return series("and", this::unary, Expr.And::new);
  }

  private Expr series(String keyword, Supplier<Expr> part, Function<List<Expr>, Expr> join) {
    List<Expr> parts = new ArrayList<>();
    do {
      parts.add(part.get());
    } while (tokens.take(keyword));
    return parts.size() == 1 ? parts.get(0) : join.apply(List.copyOf(parts));
  }

  private Expr unary() {
    if (++depth > DEEPEST) {
      throw new IllegalArgumentException("the expression is nested over " + DEEPEST + " deep");
    }
    Expr expr;
    if (tokens.take("not")) {
      expr = new Expr.Not(unary());
    } else if (tokens.take("(")) {
      expr = or();
      if (!tokens.take(")")) {
        throw unexpected("')'");
      }
    } else {
      expr = atom();
    }
    depth--;
    return expr;
  }

  private Expr atom() {
    if (!isName(tokens.peek(0))) {
      throw unexpected("a test such as Available=False, or a window");
    }
    String first = tokens.next().text();
    if (tokens.take("(")) {
      return count(first);
    }
    if (tokens.peek(0).operator().isPresent()) {
      return test(null, first);
    }
    if (isName(tokens.peek(0)) && tokens.peek(1).operator().isPresent()) {
      Subject subject = vocabulary.subject(first, reporter);
      return test(subject, tokens.next().text());
    }
    return vocabulary.window(first, reporter);
  }

  /**
   * The rest of {@code count(...) > N}, {@code any(...)} or {@code all(...)}, after the
   * parenthesis.
   */
  private Expr count(String function) {
    if (!FUNCTIONS.contains(function)) {
      throw new IllegalArgumentException(
          "unknown function '" + function + "'" + Spelling.hint(function, FUNCTIONS));
    }
    Expr.Group group = tokens.takeLabel().map(vocabulary::group).orElse(null);
    Expr inner =
        group == null ? or() : vocabulary.signals().about(group.selector().patterns(), this::or);
    if (!tokens.take(")")) {
      throw unexpected("')'");
    }
    if (!function.equals("count")) {
      return function.equals("any") ? Expr.Count.any(group, inner) : Expr.Count.all(group, inner);
    }
    Operator operator =
        tokens
            .peek(0)
            .operator()
            .filter(one -> !one.searches())
            .orElseThrow(() -> unexpected("a comparison such as '> 3' after count(...)"));
    tokens.next();
    refuseDoubleEquals(operator);
    if (!tokens.peek(0).text().matches("\\d{1,9}")) {
      throw unexpected("a whole number after '" + operator.symbol() + "'");
    }
    return new Expr.Count(
        Expr.Count.Function.COUNT, group, inner, operator, Integer.parseInt(tokens.next().text()));
  }

  /** The rest of a test, after the name of its signal or fact. */
  private Expr test(@Nullable Subject subject, String name) {
    Operator operator = tokens.peek(0).operator().orElseThrow();
    Token value = tokens.peek(1);
    boolean refers = value.type() == Tokens.Type.WORD && value.text().matches("(fact|signal)\\..+");
    // A reason or a message may well begin with "signal.", so there it is only text.
    if (!refers || operator.searches() || name.matches(".*\\.(reason|message)")) {
      if (operator.equates()
          && value.type() == Tokens.Type.WORD
          && !name.matches(".*\\.(reason|message)")
          && (name.matches("(?i).*(version|replicas).*") || value.text().matches(".+[A-Z].*"))) {
        vocabulary
            .signals()
            .asReference(value.text())
            .ifPresent(
                meant ->
                    reporter.warn(
                        Warning.Code.RULES,
                        name
                            + " is compared with the text "
                            + value.shown()
                            + Spelling.didYouMean(meant)));
      }
      return side(subject, name, comparison());
    }
    tokens.next();
    tokens.next();
    Expr.Test left = side(subject, name, Comparison.ANY_VALUE);
    Expr.Test right =
        side(subject, value.text().replaceFirst("^signal\\.", ""), Comparison.ANY_VALUE);
    if (right instanceof Expr.OfSignal signal && signal.field() != Expr.Field.VALUE) {
      reporter.error(
          "only values can be compared with each other, and not a " + signal.field().label());
    }
    return new Expr.Compare(
        left, operator, right, Stream.of(left, right).anyMatch(ExprParser::isVersion));
  }

  private Expr.Test side(@Nullable Subject subject, String name, Comparison comparison) {
    return name.startsWith("fact.")
        ? vocabulary.fact(name.substring("fact.".length()), comparison, reporter)
        : vocabulary.signal(subject, name, comparison, reporter);
  }

  private static boolean isVersion(Expr.Test side) {
    String name = side instanceof Expr.OfSignal test ? test.signal() : ((Expr.OfFact) side).key();
    return side.comparison().order() == ValueOrder.VERSIONS
        || ValueOrder.ofField(name) == ValueOrder.VERSIONS;
  }

  private Comparison comparison() {
    Operator operator = tokens.next().operator().orElseThrow();
    refuseDoubleEquals(operator);
    Token value = tokens.peek(0);
    if (value.type() != Tokens.Type.QUOTED && !isName(value)) {
      throw unexpected("a value after '" + operator.symbol() + "'");
    }
    tokens.next();
    if (!operator.searches()
        && !operator.equates()
        && Versions.compare(value.text(), value.text()).isEmpty()
        && ValueOrder.NUMBERS.compare(value.text(), value.text()).isEmpty()) {
      reporter.error(
          "'%s' compares versions and numbers, and %s is neither"
                  .formatted(operator.symbol(), value.shown())
              + vocabulary
                  .signals()
                  .asReference(value.text())
                  .map(Spelling::didYouMean)
                  .orElse(""));
    }
    return new Comparison(
        operator, value.text(), operator.searches() ? reporter.regex(value.text()) : null);
  }

  private void refuseDoubleEquals(Operator operator) {
    if (operator == Operator.EQUAL && tokens.take("=")) {
      reporter.error("there is no operator '=='" + Spelling.didYouMean("="));
    }
  }

  private static boolean isName(Token token) {
    return token.type() == Tokens.Type.WORD
        && !KEYWORDS.contains(token.text())
        && !OTHER_LANGUAGES.containsKey(token.text());
  }

  private IllegalArgumentException unexpected(String expected) {
    Token found = tokens.peek(0);
    Optional<String> suggestion =
        Optional.ofNullable(OTHER_LANGUAGES.get(found.text()))
            .or(() -> Spelling.nearMiss(found.text(), KEYWORDS));
    return new IllegalArgumentException(
        "expected "
            + expected
            + " but found "
            + found.shown()
            + suggestion.map(Spelling::didYouMean).orElse(""));
  }
}
