package io.holdfast.rules;

import io.holdfast.evidence.KindRequest;
import io.holdfast.evidence.Warning;
import io.holdfast.timeline.FieldSignal;
import io.holdfast.timeline.KindPattern;
import io.holdfast.timeline.Subject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The rules and exceptions in force, with the warnings that loading them gave. */
public record RuleSet(
    List<Rule> rules,
    List<Exemption> exceptions,
    List<Remark> remarks,
    List<Warning> warnings,
    Map<String, Subject> aliases,
    List<KindDeclaration> kinds) {
  public RuleSet(List<Rule> rules, List<Exemption> exceptions) {
    this(rules, exceptions, List.of(), List.of(), Map.of(), List.of());
  }

  public RuleSet withRules(List<Rule> others, List<Warning> more) {
    return new RuleSet(
        others,
        exceptions,
        remarks,
        Stream.concat(warnings.stream(), more.stream()).toList(),
        aliases,
        kinds);
  }

  /**
   * The cases, but for those by which {@code default} judges the kinds that it has no rules for.
   */
  public Stream<Rule.Case> chosenCases() {
    return rules.stream()
        .flatMap(rule -> rule.cases().stream())
        .filter(one -> !one.selector().isForOtherKinds());
  }

  /** What the readers must keep for these rules. */
  public KindRequest request() {
    Stream<KindPattern> ofSubjects =
        expressions().flatMap(Expr::namedSubjects).map(subject -> KindPattern.of(subject.kind()));
    Stream<Selector> selectors = Stream.concat(chosenCases().map(Rule.Case::selector), groups());
    List<KindPattern> named =
        Stream.concat(selectors.flatMap(selector -> selector.patterns().stream()), ofSubjects)
            .filter(pattern -> pattern.kind().info().isOther())
            .distinct()
            .toList();
    Map<KindPattern, List<FieldSignal>> fields = new LinkedHashMap<>();
    kinds.forEach(
        kind ->
            fields.computeIfAbsent(kind.kind(), same -> new ArrayList<>()).addAll(kind.signals()));
    return new KindRequest(named, fields);
  }

  /** The groups that the rules, the exceptions and the remarks count. */
  public Stream<Selector> groups() {
    return Stream.concat(expressions(), remarks.stream().map(Remark::when))
        .flatMap(Expr::counts)
        .flatMap(count -> Stream.ofNullable(count.group()))
        .map(Expr.Group::selector);
  }

  /** The expressions of the chosen cases and of the exceptions. */
  public Stream<Expr> expressions() {
    return Stream.concat(
        chosenCases().flatMap(Rule.Case::expressions),
        exceptions.stream()
            .flatMap(one -> Stream.of(one.during(), one.measure()).filter(Objects::nonNull)));
  }

  /** A text to print for each recording in which {@code when} is possibly, or surely, true. */
  public record Remark(Expr when, String text, boolean surely) {}
}
