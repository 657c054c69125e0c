package io.holdfast.rules.forms;

import io.holdfast.rules.CaseContext;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Form;
import io.holdfast.rules.FormResult;
import io.holdfast.rules.RawViolation;
import io.holdfast.rules.syntax.Vocabulary;
import io.holdfast.rules.syntax.YamlNode.Fields;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Truth;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * {@code eventually}: the expression is true at some instant in each span of the scope. A span is
 * judged whole, even if only a part of it is selected.
 */
public record Eventually(Expr expr) implements Form {
  static final FormSyntax SYNTAX =
      new FormSyntax("eventually", List.of("after", "within", "holdsFor"), Eventually::parse);

  private static Optional<Form> parse(Fields fields, Vocabulary vocabulary) {
    if (fields.has("eventually")) {
      fields.needs("after", "within");
      fields.needs("holdsFor", "within");
    }
    Expr after = fields.get("after").flatMap(vocabulary::expression).orElse(null);
    Duration holdsFor = fields.duration("holdsFor");
    Duration within = fields.duration("within");
    return fields
        .get("eventually")
        .flatMap(vocabulary::expression)
        .map(
            expr ->
                within == null
                    ? new Eventually(expr)
                    : new Deadline(expr, after, within, holdsFor));
  }

  @Override
  public List<Expr> expressions() {
    return List.of(expr());
  }

  @Override
  public Span longestPossible(CaseContext context, Span episode) {
    return episode;
  }

  @Override
  public Expr violatedWhen() {
    return new Expr.Not(expr);
  }

  @Override
  public boolean violationIsEpisode() {
    return false;
  }

  @Override
  public boolean violationIsAbsence() {
    return true;
  }

  @Override
  public String describe(String state, int episodes) {
    return "stayed " + state;
  }

  @Override
  public void addKeys(Map<String, @Nullable Object> keys) {
    keys.put("eventually", expr);
  }

  @Override
  public FormResult check(CaseContext context) {
    Truth truth = context.truth();
    Truth scope = context.scope();
    List<RawViolation> violations = new ArrayList<>();
    List<Span> undecidedSpans = new ArrayList<>();
    int passGrade = scope.max();
    for (Span possible : context.fullScope().spans(Truth.POSSIBLE)) {
      boolean closed = possible.to() <= context.recording().end();
      int inScope = scope.max(possible);
      if (inScope >= Truth.SURE && closed && truth.max(possible) <= -Truth.SURE) {
        violations.add(RawViolation.of(possible, Math.min(inScope, -truth.max(possible)), null));
      } else if (inScope >= Truth.POSSIBLE) {
        for (Span sure : context.fullScope().spans(Truth.SURE, possible)) {
          if (scope.max(sure) >= Truth.SURE && truth.max(sure) < Truth.HINT) {
            undecidedSpans.add(sure);
          } else if (scope.max(sure) >= Truth.SURE) {
            passGrade = Math.min(passGrade, truth.max(sure));
          }
        }
      }
    }
    // Where the scope is not known, a span of it may be as short as one tick.
    Truth unsureScope = scope.uncertain().and(truth.atLeast(Truth.SURE).not());
    Truth undecided = Truth.during(undecidedSpans).or(unsureScope);
    return new FormResult(violations, undecided, undecided, Basis.of(passGrade), List.of());
  }
}
