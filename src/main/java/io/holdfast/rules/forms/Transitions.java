package io.holdfast.rules.forms;

import io.holdfast.rules.CaseContext;
import io.holdfast.rules.Comparison;
import io.holdfast.rules.Expr;
import io.holdfast.rules.Form;
import io.holdfast.rules.FormResult;
import io.holdfast.rules.RawViolation;
import io.holdfast.rules.ValueOrder;
import io.holdfast.rules.syntax.Vocabulary;
import io.holdfast.rules.syntax.YamlNode;
import io.holdfast.rules.syntax.YamlNode.Fields;
import io.holdfast.timeline.Basis;
import io.holdfast.timeline.Names;
import io.holdfast.timeline.Segment;
import io.holdfast.timeline.Signal;
import io.holdfast.timeline.SignalDefinition;
import io.holdfast.timeline.Span;
import io.holdfast.timeline.Truth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** {@code transitions}: a signal changes from each value only to those that are allowed for it. */
public record Transitions(String signal, Map<String, List<String>> allow) implements Form {
  static final FormSyntax SYNTAX =
      new FormSyntax(
          "transitions",
          List.of(),
          (fields, vocabulary) -> fields.get("transitions").map(yaml -> parse(yaml, vocabulary)));

  private static Form parse(YamlNode yaml, Vocabulary vocabulary) {
    Fields fields = yaml.fields(List.of("of", "allow", "order"));
    Optional<String> signal =
        fields
            .require("of")
            .flatMap(of -> of.text().filter(name -> vocabulary.requireSignal(name, of.reporter())));
    if (fields.has("order")) {
      return parseOrder(fields, signal.orElse(Names.VERSION), vocabulary);
    }
    if (!fields.has("allow") && yaml.isMapping()) {
      yaml.error(yaml.name() + " lacks 'allow' or 'order'");
    }
    Map<String, List<String>> allow = new TreeMap<>();
    fields
        .entries("allow")
        .forEach(
            (from, to) -> {
              List<String> targets = to.texts();
              allow.put(from, targets);
              if (signal.isPresent()) {
                vocabulary.requireValue(signal.get(), from, to.reporter());
                targets.forEach(
                    value -> vocabulary.requireValue(signal.get(), value, to.reporter()));
              }
            });
    return new Transitions(signal.orElse(""), allow);
  }

  private static Form parseOrder(Fields fields, String signal, Vocabulary vocabulary) {
    fields
        .get("allow")
        .ifPresent(value -> value.error("'allow' and 'order' need a case each, under 'cases'"));
    YamlNode yaml = fields.require("order").orElseThrow();
    ValueOrder order = vocabulary.signals().orderOf(signal);
    if (order == ValueOrder.RELEASES && !SignalDefinition.of(signal).values().isEmpty()) {
      yaml.error("the values of " + signal + " have no order; list its changes under 'allow'");
    }
    return new Ordered(
        signal,
        yaml.oneOf(List.of("increasing", "decreasing")).equals(Optional.of("increasing")),
        order);
  }

  /** True wherever the signal is known. */
  @Override
  public Expr expr() {

    return new Expr.OfSignal(null, signal, Expr.Field.VALUE, Comparison.ANY_VALUE);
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
    return expr();
  }

  @Override
  public boolean violationIsEpisode() {
    return false;
  }

  @Override
  public boolean violationIsAbsence() {
    return false;
  }

  @Override
  public String describe(String state, int episodes) {
    return state;
  }

  @Override
  public void addKeys(Map<String, @Nullable Object> keys) {
    StringJoiner steps = new StringJoiner("; ", "of " + signal + ": ", "");
    allow.forEach((from, to) -> steps.add(from + " to " + String.join(" or ", to)));
    keys.put("transitions", steps);
  }

  @Override
  public FormResult check(CaseContext context) {
    Signal history = context.evaluator().history().signal(signal);
    List<Segment> segments = history.segments();
    List<RawViolation> violations = new ArrayList<>();
    List<Span> undecidedSpans = new ArrayList<>();
    for (int i = 1; i < segments.size(); i++) {
      Segment before = segments.get(i - 1);
      Segment after = segments.get(i);
      long at = after.span().from();
      if (before.span().to() != at
          || after.basis() == Basis.HINTED
          || isAllowed(before.value(), after.value())) {
        continue;
      }
      Span held = held(segments, i);
      int inScope = context.belongsToInstall(held) ? Truth.FALSE : context.scope().at(at);
      if (inScope >= Truth.SURE) {
        String what = signal + " went from " + before.value() + " to " + after.value();
        String warningReason = before.basis() == Basis.HINTED ? RawViolation.HINTED : null;
        violations.add(
            new RawViolation(List.of(held), after.basis().grade(), what, warningReason, null));
      } else if (inScope >= Truth.POSSIBLE) {
        undecidedSpans.add(Span.tick(at));
      }
    }
    Truth undecided = Truth.during(undecidedSpans).or(unseen(context, history));
    Basis basis = context.basisOfPass(context.truth());
    return new FormResult(violations, undecided, undecided, basis, List.of());
  }

  /** A change may have happened in unknown time inside the horizon, or at the first tick after. */
  static Truth unseen(CaseContext context, Signal history) {
    List<Span> gaps =
        history.known().not().and(context.horizon()).spans(Truth.POSSIBLE).stream()
            .map(gap -> new Span(gap.from(), gap.to() + 1))
            .toList();
    return Truth.during(gaps).and(context.scope().atLeast(Truth.POSSIBLE));
  }

  private boolean isAllowed(String from, String to) {
    return from.equals(to) || allow.getOrDefault(from, List.of()).contains(to);
  }

  /** The span for which the value of a segment lasts, from that segment on. */
  static Span held(List<Segment> segments, int first) {
    Span span = segments.get(first).span();
    for (int i = first + 1;
        i < segments.size()
            && segments.get(i).span().from() == span.to()
            && segments.get(i).is(segments.get(first).value());
        i++) {
      span = span.hull(segments.get(i).span());
    }
    return span;
  }
}
