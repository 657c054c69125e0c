package io.holdfast.rules.lint;

import static java.util.Objects.requireNonNull;

import io.holdfast.rules.Comparison;
import io.holdfast.rules.Expr;
import io.holdfast.rules.KindDeclaration;
import io.holdfast.rules.syntax.Vocabulary;
import io.holdfast.timeline.Kind;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.SignalDefinition;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether an expression can be true, by trying the values that its tests distinguish. */
final class Satisfier {
  /** Beyond this many tries the answer is that it can. */
  private static final int MOST_TRIES = 200_000;

  private static final String OTHER = "\0";

  private final Expr goal;
  private final Kind kind;
  private final List<KindDeclaration> declarations;
  private final Map<Object, List<String>> choices = new LinkedHashMap<>();
  private final Map<Object, String> chosen = new HashMap<>();
  private int tries;

  private Satisfier(Expr goal, Kind kind, List<KindDeclaration> declarations) {
    this.declarations = declarations;
    this.goal = goal;
    this.kind = kind;
  }

  /** A signal that its subject does not have is never known, so no test of it is true or false. */
  static boolean canHold(Expr expr, Kind kind, List<KindDeclaration> declarations) {
    Satisfier search = new Satisfier(expr, kind, declarations);
    expr.ownParts().forEach(search::collect);
    return search.search(List.copyOf(search.choices.keySet()), 0);
  }

  private void collect(Expr part) {
    Comparison comparison = comparison(part);
    if (part instanceof Expr.Count count) {
      choices.put(count, outcomes(count));
    } else if (part instanceof Expr.Latch
        || part instanceof Expr.Compare
        || part instanceof Expr.InWindow
        || (comparison != null && comparison.operator().searches())) {
      choices.put(variable(part), List.of(Names.TRUE, Names.FALSE));
    } else if (comparison != null) {
      List<String> closed =
          part instanceof Expr.OfFact fact
              ? Vocabulary.FACTS.getOrDefault(fact.key(), List.of())
              : part instanceof Expr.OfSignal test && test.field() == Expr.Field.VALUE
                  ? definition(test).values()
                  : List.of();
      // These lie below, at, just above and far above whatever is compared with.
      List<String> open =
          List.of(OTHER, "0", comparison.operand(), comparison.operand() + ".0.1", "999999");
      choices.merge(
          variable(part),
          closed.isEmpty() ? open : closed,
          (a, b) -> Stream.concat(a.stream(), b.stream()).distinct().toList());
    }
  }

  /**
   * A count is 0 if what it counts can never be true, and unknown if that can never be false
   * either.
   */
  private List<String> outcomes(Expr.Count count) {
    List<Kind> kinds = count.group() == null ? List.of(kind) : count.group().selector().kinds();
    boolean anyKind =
        count.group() != null
            && count.group().selector().patterns().stream().anyMatch(KindPattern::isWildcard);
    Predicate<Expr> possible =
        expr -> anyKind || kinds.stream().anyMatch(one -> canHold(expr, one, declarations));
    IntStream numbers =
        possible.test(count.counted())
            ? IntStream.of(0, count.bound(), count.bound() + 1)
            : possible.test(new Expr.Not(count.counted())) ? IntStream.of(0) : IntStream.empty();
    return numbers
        .mapToObj(
            number ->
                count.operator().holds(Integer.compare(number, count.bound()))
                    ? Names.TRUE
                    : Names.FALSE)
        .distinct()
        .toList();
  }

  private boolean search(List<Object> variables, int next) {
    int value = value(goal);
    if (value != 0 || next == variables.size() || ++tries > MOST_TRIES) {
      return value > 0 || tries > MOST_TRIES;
    }
    for (String choice : requireNonNull(choices.get(variables.get(next)))) {
      chosen.put(variables.get(next), choice);
      if (search(variables, next + 1)) {
        return true;
      }
    }
    chosen.remove(variables.get(next));
    return false;
  }

  /** 1, -1, or 0 while it is not decided. */
  private int value(Expr expr) {
    if (expr instanceof Expr.Not not) {
      return -value(not.inner());
    }
    if (expr instanceof Expr.And || expr instanceof Expr.Or) {
      return expr.children().stream()
          .map(this::value)
          .reduce(expr instanceof Expr.And ? Math::min : Math::max)
          .orElse(1);
    }
    String choice = chosen.get(variable(expr));
    if (choice == null || (expr instanceof Expr.OfSignal test && !exists(test))) {
      return 0;
    }
    Comparison comparison = comparison(expr);
    if (comparison == null || comparison.operator().searches()) {
      boolean negated =
          comparison != null && comparison.operator() == Comparison.Operator.NOT_FOUND;
      return choice.equals(Names.TRUE) != negated ? 1 : -1;
    }
    Boolean holds = comparison.test(choice);
    return holds == null ? 0 : holds ? 1 : -1;
  }

  private boolean exists(Expr.OfSignal test) {
    return definition(test).appliesTo(kindOf(test));
  }

  private Kind kindOf(Expr.OfSignal test) {
    return test.subject() == null ? kind : test.subject().kind();
  }

  private SignalDefinition definition(Expr.OfSignal test) {
    return KindDeclaration.isField(kindOf(test), test.signal(), declarations)
        ? SignalDefinition.field(test.signal())
        : SignalDefinition.of(test.signal());
  }

  private static Object variable(Expr part) {
    Comparison comparison = comparison(part);
    String pattern =
        comparison != null && comparison.operator().searches() ? comparison.operand() : null;
    if (part instanceof Expr.OfSignal test) {
      return Arrays.asList(test.subject(), test.signal(), test.field(), pattern);
    }
    return part instanceof Expr.OfFact fact
        ? Arrays.asList(fact.key(), pattern)
        : part instanceof Expr.Latch latch ? latch.name() : part;
  }

  private static @Nullable Comparison comparison(Expr part) {
    return part instanceof Expr.Test test ? test.comparison() : null;
  }
}
