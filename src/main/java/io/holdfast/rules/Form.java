package io.holdfast.rules;

import io.holdfast.timeline.Span;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a rule forbids or demands. The forms are in {@code rules.forms}. No method has a default, so
 * that a new form must answer each question.
 */
public interface Form {
  /** The expression that the form is about. */
  Expr expr();

  /** That expression, and any other that the form has. */
  List<Expr> expressions();

  /** How long an episode of a violation may have been, given the unknown time beside it. */
  Span longestPossible(CaseContext context, Span episode);

  /** What must be true at some instant in scope for there to be a violation. The linter uses it. */
  Expr violatedWhen();

  FormResult check(CaseContext context);

  /**
   * Whether a violation consists of episodes of the expression, which may extend into unknown time.
   */
  boolean violationIsEpisode();

  /**
   * Whether a violation is something that failed to happen before its scope ended. Nothing then
   * coincides with its start, and only a later recording decides a scope that is still open.
   */
  boolean violationIsAbsence();

  /** Words a violation, given a state such as {@code Degraded=True} and its number of episodes. */
  String describe(String state, int episodes);

  /** Adds its keys as a rule file would have them, in order. Null values are not shown. */
  void addKeys(Map<String, @Nullable Object> keys);
}
