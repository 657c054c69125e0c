package io.holdfast.rules;

import io.holdfast.timeline.Names;
import io.holdfast.timeline.State;
import io.holdfast.timeline.Subject;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement that is true, false or unknown at each instant. */
public sealed interface Expr {

  record Not(Expr inner) implements Expr {}

  record And(List<Expr> parts) implements Expr {}

  record Or(List<Expr> parts) implements Expr {}

  /** A test of a signal: of the subject being judged if {@code subject} is null. */
  record OfSignal(@Nullable Subject subject, String signal, Field field, Comparison comparison)
      implements Test {
    public Subject subjectOr(Subject judged) {
      return subject == null ? judged : subject;
    }
  }

  record OfFact(String key, Comparison comparison) implements Test {}

  /** A comparison of a signal or a fact with a fixed value. */
  sealed interface Test extends Expr {
    Comparison comparison();
  }

  /**
   * A comparison of two signals or facts with each other. Each side is a test that any value
   * passes.
   *
   * @param asVersions whether 4.10 is after 4.9, as a version is, and not before it, as a number is
   */
  record Compare(Test left, Comparison.Operator operator, Test right, boolean asVersions)
      implements Expr {}

  /**
   * A comparison of how many subjects an expression is true for. {@code any} and {@code all} are
   * such comparisons too.
   *
   * @param group null for the subjects of the rule
   * @param counted what is counted; for {@code all}, the opposite of what is written
   */
  record Count(
      Function function,
      @Nullable Group group,
      Expr counted,
      Comparison.Operator operator,
      int bound)
      implements Expr {
    /** How it is written. */
    public enum Function {
      COUNT,
      ANY,
      ALL;

      public String label() {
        return name().toLowerCase(Locale.ROOT);
      }
    }

    public static Count any(@Nullable Group group, Expr inner) {
      return new Count(Function.ANY, group, inner, Comparison.Operator.AFTER, 0);
    }

    public static Count all(@Nullable Group group, Expr inner) {
      return new Count(Function.ALL, group, new Not(inner), Comparison.Operator.AT_MOST, 0);
    }

    public Selector selectorOr(Selector ofRule) {
      return group == null ? ofRule : group.selector();
    }
  }

  /** Subjects that a rule file names under {@code groups}. */
  record Group(String name, Selector selector) {}

  /** A built-in window. */
  record InWindow(String name) implements Expr {}

  /** A window that a rule file defines: it opens at {@code from} and closes at {@code until}. */
  record Latch(String name, Expr from, Expr until) implements Expr {}

  /** The part of a signal's state that is tested. */
  enum Field {
    VALUE,
    REASON,
    MESSAGE;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }

    public @Nullable String of(State state) {
      return switch (this) {
        case VALUE -> state.value();
        case REASON -> state.value().equals(Names.ABSENT) ? "" : state.reason();
        case MESSAGE -> state.value().equals(Names.ABSENT) ? "" : state.message();
      };
    }
  }

  /** The expressions directly inside this one. */
  default List<Expr> children() {
    if (this instanceof Not not) {
      return List.of(not.inner());
    }
    if (this instanceof Compare compare) {
      return List.of(compare.left(), compare.right());
    }
    if (this instanceof Count count) {
      return List.of(count.counted());
    }
    if (this instanceof And and) {
      return and.parts();
    }
    if (this instanceof Or or) {
      return or.parts();
    }
    return this instanceof Latch latch ? List.of(latch.from(), latch.until()) : List.of();
  }

  /** This expression and all those inside it. */
  default Stream<Expr> all() {
    return Stream.concat(Stream.of(this), children().stream().flatMap(Expr::all));
  }

  /** The same, without what is inside a count, which is about other subjects. */
  default Stream<Expr> ownParts() {
    return this instanceof Count
        ? Stream.of(this)
        : Stream.concat(Stream.of(this), children().stream().flatMap(Expr::ownParts));
  }

  default Stream<Count> counts() {
    return all().filter(Count.class::isInstance).map(Count.class::cast);
  }

  default Stream<OfSignal> signalTests() {
    return all().filter(OfSignal.class::isInstance).map(OfSignal.class::cast);
  }

  /** The subjects that its tests name. */
  default Stream<Subject> namedSubjects() {
    return signalTests().flatMap(test -> Stream.ofNullable(test.subject()));
  }
}
